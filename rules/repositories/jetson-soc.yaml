repository: jetson-soc
url: https://repo.download.nvidia.com/jetson/{soc}
architectures: [arm64]
suites: ["r{l4t}"]
components: [main]
key: https://repo.download.nvidia.com/jetson/jetson-ota-public.asc
fingerprint: 3C6D1FF3100C8C3ABB0869C0E6543461A9996195
licence: NVIDIA's EULA (https://docs.nvidia.com/jetson/jetpack/eula/)
