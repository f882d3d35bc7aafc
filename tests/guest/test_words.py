"""Letters that our font lacks, under the unit's sandbox."""

from guest import GuestCase


class Words(GuestCase):
    options = "--game flap --set theme.dir=/etc/flapcade/mine"
    setup = """
        mkdir -p /etc/flapcade/mine
        printf '[flap]\\ntagline = Лети مرحبا 2030\\n[hop]\\ntitle = \u0378\\n' \\
            >/etc/flapcade/mine/words.ini
    """

    def test_an_installed_font_is_used_and_a_letter_that_none_has_is_reported(self) -> None:
        self.guest.wait(r"hop/title: no font has .*U\+0378")
        self.guest.screendump("words")
        self.assertRegex(self.guest.run(f"cat /proc/{self.guest.pid()}/maps"), r"Bold\.ttf")
        self.assertNotIn("flap/tagline", "\n".join(self.guest.journal()))
