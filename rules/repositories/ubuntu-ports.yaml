repository: ubuntu-ports
url: http://ports.ubuntu.com/ubuntu-ports
label: Ubuntu
architectures: [arm64, armhf, ppc64el]
suites: ["{codename}", "{codename}-updates", "{codename}-security"]
components: [main, restricted, universe, multiverse]
key: ../keys/ubuntu.asc
