# shellcheck shell=sh disable=SC2034,SC2154
# A Raspberry Pi 3, Zero 2, 4 or 400. The variables and functions here are for ../build.

arch=arm64
installed=
unpacked='linux-image-arm64 raspi-firmware firmware-brcm80211'
# A Pi 4's card slot needs the regulators, and its USB the reset line. virtio is for QEMU.
disk_modules='bcm2835 sdhci-iproc fixed gpio-regulator
    dwc2 phy-generic reset-raspberrypi xhci-pci sd_mod uas usb-storage virtio_blk virtio_pci'

fill_boot() {
    for file in bootcode.bin fixup.dat fixup4.dat start.elf start4.elf; do
        cp "$vendor/usr/lib/raspi-firmware/$file" "$boot"
    done
    cp -R "$vendor/usr/lib/raspi-firmware/overlays" "$boot"
    cp "$vendor/usr/lib/linux-image-$kernel"/broadcom/bcm2837-* \
        "$vendor/usr/lib/linux-image-$kernel"/broadcom/bcm2711-* "$boot"
    dtc --symbols --out "$boot/overlays/flapcade.dtbo" image/pi/flapcade.dts
    cp "$vendor/boot/vmlinuz-$kernel" "$boot/vmlinuz"
    cp "$work/initrd.img" image/pi/config.txt "$boot"
    echo "$options" >"$boot/cmdline.txt"
}
