repository: debian-security
label: Debian-Security
suites: ["{codename}-security"]
components: [main]
key: /usr/share/keyrings/debian-archive-keyring.gpg
key-package: debian-archive-keyring
