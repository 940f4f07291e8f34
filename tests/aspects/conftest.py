"""A small survey with three plain themes."""

import pytest

THEMES = {
    "delivery": [
        "The parcel arrived a week late.",
        "Delivery took far longer than promised.",
        "My package was delayed twice by the courier.",
        "Shipping was slow and the tracking never updated.",
        "The courier left my parcel out in the rain.",
        "I waited ten days for the delivery of my parcel.",
        "Late delivery again, the package came after the birthday.",
        "The courier lost the package and shipping a new one was slow.",
    ],
    "price": [
        "The subscription is too expensive.",
        "Prices went up again this year.",
        "I cannot afford the monthly price any more.",
        "It costs too much for what you get.",
        "Your competitors offer a cheaper subscription.",
        "Please lower the price of the monthly plan.",
        "A student discount would make the cost bearable.",
        "The yearly plan is overpriced and too expensive for me.",
    ],
    "app": [
        "The app crashes whenever I open it.",
        "Since the update the app freezes on the login screen.",
        "The Android app keeps crashing.",
        "Every update brings new bugs to the app.",
        "The app shows a blank screen and then closes.",
        "My phone freezes when the app loads.",
        "The login screen of the app hangs forever.",
        "Too many bugs, the app crashed three times in an hour.",
    ],
}


@pytest.fixture(scope="session")
def themes():
    return THEMES


@pytest.fixture(scope="session")
def answers():
    """Eight answers on each theme, theme after theme."""
    return [answer for theme in THEMES.values() for answer in theme]
