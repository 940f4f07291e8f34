import gzip
import json
from pathlib import Path

import pytest

import conspectus
from conspectus.inputs.cleaning import site_notices
from conspectus.inputs.cleaning.filter import clean
from conspectus.inputs.cleaning.reasons import NOTICE
from conspectus.languages.english import ENGLISH
from conspectus.pipeline import advance
from conspectus.settings import Settings
from conspectus.settings.cleaning import Filter
from conspectus.store.store import Store
from tests.cleaning.test_dedupe import prose

STUBS = Path(__file__).with_name("paywall-stubs.csv")
# The model was not fitted on these.
NOTICES = [
    "This article is for subscribers only. Subscribe today to continue reading. Already a subscriber? Log in.",
    "You're out of free reads. Pick a membership and get every story, on any device. Cancel when you want.",
    "Sign in or start a trial to see the rest of this piece.",
    "We and our 120 vendors would like to set cookies. Choose “Agree” to allow this, or open the settings.",
    "Our firewall thinks you may be a bot. Tick the box so that we can let you through.",
    "Please switch off your ad blocker. Ads keep this site free for everyone.",
    "Become a Courier Insider to unlock this report. Just £2 a week. Have an account? Sign in.",
    "Dieser Beitrag ist exklusiv für Abonnenten. Testen Sie unser Digitalpaket einen Monat lang gratis.",
    "Weiterlesen? Mit Ihrem Plus-Zugang lesen Sie alle Texte. Noch kein Abo? Hier bestellen.",
    "Wir nutzen Cookies, damit unsere Seite funktioniert. Sie können zustimmen oder ablehnen.",
    "Bitte zeigen Sie uns, dass Sie kein Roboter sind, und setzen Sie unten ein Häkchen.",
]
LEADS = [
    (
        "Harbour chief steps down",
        "The head of the harbour board resigned on Monday. She had led it since 2015.",
    ),
    ("All change at the top", "Ann Marlow will leave the port authority in May, a spokesman said."),
    ("Fähre fährt wieder", "Die Fähre nach Ellin nimmt am Montag den Betrieb wieder auf."),
]
ARTICLES = [
    (
        "Courier puts up a paywall",
        "The Courier will charge for its website from May. Readers get five free articles a month. Then they see "
        "a message: “You have reached your limit. Subscribe to continue reading.” Subscribers get unlimited access.",
    ),
    (
        "Watchdog fines shop over cookies",
        "A shop was fined for setting cookies without consent. Its banner said 'We use cookies to improve your "
        "experience. Click Accept to continue.' Visitors could not reject them or change their cookie settings.",
    ),
    (
        "How to stop cookies from tracking you",
        "Open your browser and choose the privacy settings. You can block third-party cookies there. "
        "If you clear your cookies, you will have to log in to most websites again.",
    ),
    (
        "Why you keep being asked if you are a robot",
        "You tick a box to show that you are not a robot. The site then checks your browser and your cookies. "
        "Researchers say that bots now pass such tests.",
    ),
    (
        "End of the free ride",
        "The Post will ask readers to subscribe from June. Digital subscribers will get unlimited access to articles.",
    ),
    (
        "Verlag erhöht Preise für Abonnenten",
        "Das Digital-Abo kostet künftig 12 Euro im Monat. Abonnenten können jederzeit kündigen, teilte der Verlag mit.",
    ),
    ("Police seek driver", "A driver fled a crash on Friday. If you saw it, please call the police."),
    ("Terrible", "I paid for a subscription and I still cannot log in. Please cancel my account."),
]


def cleaned(title, text):
    return clean(title, "", text, Filter(english_only=False), ENGLISH)


@pytest.mark.parametrize("notice", NOTICES)
def test_a_notice_is_set_aside_under_its_headline(notice):
    for title in ("Bus fares frozen for a year", "Stadtrat beschließt neuen Haushalt", "Subscribe to read"):
        assert (cleaned(title, notice).reason, cleaned(title, notice).title) == (NOTICE, title)


@pytest.mark.parametrize("notice", NOTICES)
def test_a_lead_is_kept_without_the_notice_beside_it(notice):
    for title, lead in LEADS:
        for text in (f"{lead} {notice}", f"{lead}\n\n{notice}", f"<p>{notice}</p><p>{lead}</p>"):
            assert (cleaned(title, text).text, cleaned(title, text).reason) == (lead, None)


def test_the_sentence_that_a_paywall_cuts_short_goes_with_it():
    title, lead = LEADS[0]
    assert cleaned(title, f"{lead} Her deputy said that the… {NOTICES[0]}").text == lead


@pytest.mark.parametrize(("title", "text"), ARTICLES)
def test_an_article_about_such_notices_is_left_whole(title, text):
    assert (cleaned(title, text).text, cleaned(title, text).reason) == (text, None)


def test_no_real_article_is_taken_for_a_notice(data):
    for corpus in ("bbc-news", "news-articles", "10kgnad", "banking77"):
        with gzip.open(data / f"{corpus}.jsonl.gz", "rt", encoding="utf-8") as lines:
            rows = [json.loads(line) for line in list(lines)[1::10]]
        assert NOTICE not in {cleaned(row.get("title") or "", row["text"] or "").reason for row in rows}


def fates(tmp_path, rows):
    path = tmp_path / "rows.jsonl"
    path.write_text(
        "\n".join(json.dumps({"id": title, "title": title, "text": text}) for title, text in rows)
    )
    results = advance(Store(str(tmp_path / "store")), [str(path)], Settings(language="en"), "dedupe")
    return dict(results.table("dedupe", "articles", ["id", "status"]).rows())


@pytest.mark.parametrize(
    "text",
    [
        "The Gazette is owned by a trust and has served the county since 1880, in print and now in other ways too.",
        "The archive is closed for maintenance until further notice.",
    ],
)
def test_any_text_under_unrelated_headlines_is_neither_a_story_nor_a_copy(tmp_path, text):
    titles = ["Bus fares frozen", "Rowing club wins county title", "Hospital wing opens early"]
    found = fates(tmp_path, [*((title, text) for title in titles), LEADS[0]])
    assert found == dict.fromkeys(titles, "rejected") | {LEADS[0][0]: "reported"}


def test_a_copy_under_another_headline_is_still_a_copy(tmp_path):
    title, text = LEADS[0]
    found = fates(tmp_path, [(title, text), ("Board head resigns", text), ("Shock exit stuns town", text)])
    assert sorted(found.values()) == ["duplicate", "duplicate", "reported"]


def test_leads_above_one_long_footer_are_not_copies(tmp_path):
    footer = prose(0, 300)
    rows = [
        ("Bus fares frozen", f"Bus fares are frozen. {footer}"),
        ("Rowers win", f"The rowers win. {footer}"),
    ]
    assert set(fates(tmp_path, rows).values()) == {"reported"}


def test_a_report_quotes_no_notice_and_keeps_their_headlines(tmp_path):
    report = conspectus.make_report(str(STUBS), store=tmp_path)
    stubs = report.articles.filter(status="rejected")
    assert (report.json["counts"]["reported"], stubs["title"].n_unique()) == (9, 8)
    assert not any(word in json.dumps(report.json).lower() for word in ("subscri", "cookie", "javascript"))
    assert all(title in " ".join(report.json["warnings"]) for title in stubs["title"])


def test_a_long_text_with_few_site_words_is_spared_the_model(monkeypatch):
    judged = []
    monkeypatch.setattr(site_notices, "_notices", lambda title, sentences: judged.append(title) or [])
    body = "\n\n".join(prose(n, 20) for n in range(15))
    for title, end in (("few", "The story is on the front page."), ("many", NOTICES[0])):
        site_notices.without_notices(title, f"{body}\n\n{end}", ENGLISH)
    assert judged == ["many"]
