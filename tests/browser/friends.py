"""Two friends at one table, each with a browser of their own."""

from tests.browser.screen import ADA_AND_BORIS
from tests.support.positions import drawn

BROKEN_CONNECTION = "WebSocket connection|net::ERR_"


def about_to_win():
    """`g board` ends it."""
    return drawn("0g:c1", carrier="0g", tokens=(2, 0), then=["move ggop"])


def pair(open_screen, position=None, at=None, **options):
    ada, boris = (open_screen(**({"at": at} if at else {})) for _ in range(2))
    table = ada.sit(position or drawn(), ADA_AND_BORIS, mine=[0], **options)
    boris.join(table, [1])
    # Each seat joins its browser's player, which changes the version.
    for screen in (ada, boris):
        screen.page.wait_for_function("id => JSON.parse(localStorage['spacemaze.tables'])[id].offered", arg=table["id"])
    return ada, boris


def invite(host, *ticked):
    """Makes a table from the form, and gives its link."""
    host.visit().button("invite")
    for name in ticked:
        host.press(f'[name="{name}"]')
    host.button("start")
    return host('[name="invitation"]').input_value()


def sit_down(guest, link, name):
    guest.page.goto(link)
    guest('[name="name"]').fill(name)
    guest.button("sit")
    guest(".sit").wait_for(state="detached")
