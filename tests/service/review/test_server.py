"""Who may call a review, and what becomes of the folder."""

from pathlib import Path

import pytest

from akari.service.batch.archive import Archive
from akari.service.batch.folder import Folder
from tests.service.batch.batches import PUZZLE, board_rows, contents_of, grids, write
from tests.service.review.reviewing import reviewing
from tests.service.serving import wait_until

OUT = Path("out")
STRANGERS = [
    {"Authorization": ""},
    {"Authorization": "Bearer wrong"},
    {"Origin": "http://other.test"},
    {"Origin": "http://127.0.0.1:1"},
    {"Origin": "null"},
    {"Host": "other.test", "Origin": "http://other.test"},
]


@pytest.fixture
def route(here):
    """Of a correction to the one input of a batch."""
    write(Path(), {"a.txt": PUZZLE})
    here("batch", "a.txt", "-o", "out")
    return f"/v1/inputs/{Archive(OUT).records()[0].id}?board=1&set=r1c3=x"


def test_only_its_own_page_may_read_or_write(akari_command, route):
    before = contents_of(OUT)
    with reviewing(akari_command, browser="echo %s") as review:
        client, (own, secret) = review.client, review.address.split("/#")
        for headers in STRANGERS:
            for call in (client.get, client.post):
                assert call(route, headers=headers).status_code == 403, headers
        assert contents_of(OUT) == before
        assert client.post(route, headers={"Origin": own}).status_code == 200

        opened = review.process.stdout.readline().strip()
        headers = {"Authorization": f"Bearer {opened.removeprefix(f'{own}/#')}"}
        assert client.get("/v1/rows", headers=headers).json()["secret"] == secret
        assert client.get("/v1/rows", headers=headers).status_code == 403
        assert secret not in review.stop()


def test_the_tables_follow_each_change_that_the_folder_can_take(akari_command, route):
    with reviewing(akari_command) as review:
        client = review.client
        with Folder(OUT).locked():  # as by a running batch
            assert client.get(route).json()["rows"][0]["outcome"] == "solved"
            assert "in use by another batch" in client.post(route).json()["detail"]

        assert client.post(route).json()["result"]["boards"][0]["grid"] == ["1.x", "..#"]
        wait_until(lambda: board_rows(OUT)[0]["corrected"] == "yes")
        assert client.post("/v1/undo").json()["result"]["boards"][0]["grid"] == PUZZLE.split()
        wait_until(lambda: board_rows(OUT)[0]["corrected"] == "no")
        assert "nothing to undo" in client.post("/v1/undo").json()["detail"]

        client.post(route)
        review.stop()
    assert grids(OUT) == {"a.txt": ["1.x/..#"]}


def test_a_folder_that_is_no_batch_is_refused(here):
    assert "no batch's folder" in here("review", ".", "--no-browser", status=2).stderr
