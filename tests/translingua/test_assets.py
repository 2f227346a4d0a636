import gzip
import re

from django.templatetags.static import static

from translingua.assets import Assets


def test_a_page_names_files_that_are_compressed_and_kept_for_good(client, db):
    url = re.search(r'href="(/static/\w+/css/site.css)"', client.get("/login/").text)[1]
    plain, small = client.get(url), client.get(url, headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(small.content) == plain.content
    assert len(small.content) < len(plain.content) / 3
    assert "immutable" in small["Cache-Control"]
    assert b"@font-face" in plain.content
    assert b"@import" not in plain.content


def test_a_page_from_before_an_upgrade_gets_its_file_but_may_not_keep_it(client):
    reply = client.get("/static/0123456789/js/site.js")
    assert (reply.status_code, reply["Cache-Control"]) == (200, "no-cache")
    assert client.get(static("js/missing.js")).status_code == 404


def test_a_change_to_any_file_changes_the_version():
    files = {"js/a.js": b'import "./b.js";', "js/b.js": b"1"}
    assert Assets(files).version == Assets(dict(reversed(files.items()))).version
    assert Assets(files).version != Assets(files | {"js/b.js": b"2"}).version


def test_joined_stylesheets_keep_their_order_and_their_addresses():
    files = {"css/a.css": b'@import "more/b.css"; a{}', "css/more/b.css": b'b{x:url("c.svg") url("/d.svg")}'}
    assert Assets(files).files["css/a.css"].content == b'b{x:url("more/c.svg") url("/d.svg")} a{}'
