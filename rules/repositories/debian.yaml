repository: debian
label: Debian
suites: ["{codename}", "{codename}-updates"]
components: [main]
key: /usr/share/keyrings/debian-archive-keyring.gpg
key-package: debian-archive-keyring
