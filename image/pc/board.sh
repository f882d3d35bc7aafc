# shellcheck shell=sh disable=SC2034,SC2154
# A 64-bit PC, with UEFI or a BIOS. The variables and functions here are for ../build.

arch=amd64
installed=grub-pc-bin
unpacked='linux-image-amd64 shim-signed grub-efi-amd64-signed
    firmware-amd-graphics firmware-intel-graphics firmware-nvidia-graphics
    firmware-cirrus firmware-intel-sound firmware-sof-signed
    firmware-atheros firmware-iwlwifi firmware-mediatek firmware-realtek'
disk_modules='ahci ata_generic ata_piix nvme vmd sd_mod virtio_blk virtio_scsi
    ehci-pci ohci-pci uhci-hcd xhci-pci xhci-pci-renesas uas usb-storage
    mmc_block rtsx_pci_sdmmc sdhci-acpi sdhci-pci'

fill_boot() {
    install -D "$vendor/usr/lib/shim/shimx64.efi.signed" "$boot/EFI/BOOT/BOOTX64.EFI"
    cp "$vendor/usr/lib/grub/x86_64-efi-signed/grubx64.efi.signed" "$boot/EFI/BOOT/grubx64.efi"
    # Debian's signed GRUB looks in this folder.
    mkdir "$boot/EFI/debian"
    sed "s|@OPTIONS@|$options|" image/pc/grub.cfg >"$boot/EFI/debian/grub.cfg"
    cp "$vendor/boot/vmlinuz-$kernel" "$boot/EFI/debian/vmlinuz"
    cp "$work/initrd.img" "$boot/EFI/debian"

    cp "$system/usr/lib/grub/i386-pc/boot.img" "$work/grub-boot.img"
    chroot "$system" grub-mkimage --format=i386-pc --prefix='(,msdos1)/EFI/debian' \
        biosdisk part_msdos fat linux normal >"$work/grub-core.img"
}
