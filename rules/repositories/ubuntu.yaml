repository: ubuntu
url: http://archive.ubuntu.com/ubuntu
label: Ubuntu
architectures: [amd64, i386]
suites: ["{codename}", "{codename}-updates", "{codename}-security"]
components: [main, restricted, universe, multiverse]
key: ../keys/ubuntu.asc
