# The boards' CPUs, by the names in a target's `mcpu`: what /proc/cpuinfo shows, and qemu's nearest model.
- cpu: cortex-a57
  implementer: "0x41"
  part: "0xd07"
  features: [fp, asimd, evtstrm, aes, pmull, sha1, sha2, crc32]
  qemu: [cortex-a57]
- cpu: carmel
  implementer: "0x4e"
  part: "0x004"
  features: [fp, asimd, evtstrm, aes, pmull, sha1, sha2, crc32, atomics, fphp, asimdhp, cpuid, asimdrdm, dcpop]
  # qemu's only ARMv8.2 without the dot product.
  qemu: ["a64fx,sve=off", "max,sve=off"]
- cpu: cortex-a78ae
  implementer: "0x41"
  part: "0xd42"
  features: [fp, asimd, evtstrm, aes, pmull, sha1, sha2, crc32, atomics, fphp, asimdhp, cpuid, asimdrdm, lrcpc, dcpop,
    asimddp, uscat, ilrcpc, flagm]
  qemu: [cortex-a78ae, cortex-a76, "max,sve=off"]
- cpu: neoverse-v2
  implementer: "0x41"
  part: "0xd4f"
  features: &armv9 [fp, asimd, evtstrm, aes, pmull, sha1, sha2, crc32, atomics, fphp, asimdhp, cpuid, asimdrdm, jscvt, fcma,
    lrcpc, dcpop, sha3, sm3, sm4, asimddp, sha512, sve, asimdfhm, dit, uscat, ilrcpc, flagm, ssbs, sb, paca, pacg, dcpodp, sve2,
    sveaes, svepmull, svebitperm, svesha3, svesm4, flagm2, frint, svei8mm, svebf16, i8mm, bf16, dgh, bti]
  # Vectors of 128 bits. qemu's own pointer authentication is much faster than ARM's.
  qemu: &sve2 ["max,sve-max-vq=1,sme=off,pauth-impdef=on", "max,sve-max-vq=1"]
- {cpu: neoverse-v3ae, implementer: "0x41", part: "0xd83", features: *armv9, qemu: *sve2}
- {cpu: cortex-x925, implementer: "0x41", part: "0xd85", features: *armv9, qemu: *sve2}
- {cpu: cortex-a9, qemu: [cortex-a9]}
- {cpu: cortex-a15, qemu: [cortex-a15]}
