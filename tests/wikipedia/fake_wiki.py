"""A MediaWiki API on loopback. Its replies have the real ones' shapes, and our own words."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

LINKS_PER_REPLY = 2

PAGES = {
    "واحة": {
        "extract": (
            "الواحة أرض خضراء في وسط الصحراء. تعيش الواحة على المياه الجوفية.\n"
            "يزرع أهل الواحة النخيل والزيتون.\n\n\n"
            "== التجارة ==\nكانت القوافل تتوقف في الواحة طلبا للماء.\n\n\n"
            "== معرض ==\n\n\n== مراجع ==\nكتاب عن الواحات صدر قديما."
        ),
        "links": ["صحراء", "قافلة", "مياه جوفية", "نخيل (نبات)", "نخيل (مدينة)"],
    },
    "Vaha": {
        "extract": "Vaha, çölde su bulunan yerdir. Vahada hurma yetişir. Kervanlar vahada durur.",
        "links": ["Çöl", "Hurma"],
    },
    "عين": {"extract": "قد يقصد بها:", "links": ["واحة", "عين (ماء)"], "disambiguation": True},
    "Circle": {
        "extract": "The radius \n  \n    \n      \n        r\n      \n    \n"
        "    {\\displaystyle r}\n  \n fixes the size. Note that 2 == 2 == 2 holds."
        " The area is \n  \n    \n      π\n    \n    {\\displaystyle \\pi r^{2}}\n  \n in all.",
        "links": [],
    },
    "Solar energy": {
        "extract": "Solar energy is the light and heat of the sun. Panels turn it into power.",
        "links": ["Sun"],
    },
    "100% (song)": {"extract": "It is a song about giving all that one has.", "links": []},
    "Table": {"extract": "\n== Rows ==\n", "links": []},
}
REDIRECTS = {"الواحات": "واحة"}


def answer(params, path):
    if params.get("list") == "search":
        hits = [{"ns": 0, "title": title} for title in PAGES if title[:3] == params["srsearch"][:3]]
        return {"batchcomplete": "", "query": {"search": hits}}
    if params.get("pageids", "7") != "7":
        page = {"pageid": int(params["pageids"]), "missing": ""}
        return {"batchcomplete": "", "query": {"pages": {params["pageids"]: page}}}
    title, query = params.get("titles", "واحة"), {}
    if "_" in title:
        query["normalized"] = [{"from": title, "to": (title := title.replace("_", " "))}]
    if title.startswith("fr:"):
        return {"batchcomplete": "", "query": {"interwiki": [{"title": title, "iw": "fr"}]}}
    if "redirects" in params and title in REDIRECTS:
        query["redirects"] = [{"from": title, "to": REDIRECTS[title]}]
        title = REDIRECTS[title]
    if title not in PAGES:
        page = {"ns": 0, "title": title, "missing": ""}
        if title == "Talk:":
            page = {"title": title, "invalidreason": "The title is empty.", "invalid": ""}
        return {"batchcomplete": "", "query": {"pages": {"-1": page}}}
    stored = PAGES[title]
    start = int(params.get("plcontinue", "7|0|0").rpartition("|")[2])
    end = start + LINKS_PER_REPLY
    page = {"pageid": 7, "ns": 0, "title": title}
    if links := stored["links"][start:end]:
        page["links"] = [{"ns": 0, "title": link} for link in links]
    if "continue" not in params:
        page["extract"] = stored["extract"]
        page["fullurl"] = f"https://{path.split('/')[1]}.wiki.example/wiki/{title}"
        if "disambiguation" in stored:
            page["pageprops"] = {"disambiguation": ""}
    resume = {"plcontinue": f"7|0|{end}", "continue": "||extracts|pageprops|info"}
    rest = {"continue": resume} if end < len(stored["links"]) else {"batchcomplete": ""}
    return {**rest, "query": {**query, "pages": {"7": page}}}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        wiki, url = self.server, urlsplit(self.path)
        params = dict(parse_qsl(url.query, keep_blank_values=True))
        wiki.requests.append({"path": url.path, "agent": self.headers["User-Agent"], **params})
        status, headers, body = wiki.script.pop(0) if wiki.script else (200, {}, None)
        if not isinstance(body, bytes):
            body = json.dumps(answer(params, url.path) if body is None else body).encode()
        self.send_response(status)
        for name, value in {**headers, "Content-Length": str(len(body))}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@contextmanager
def fake_wiki():
    """Replies in `script`, as (status, headers, body), are given before the ordinary ones."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as wiki:
        wiki.requests, wiki.script = [], []
        wiki.url = f"http://127.0.0.1:{wiki.server_port}/{{lang}}/api.php"
        threading.Thread(target=wiki.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield wiki
        finally:
            wiki.shutdown()
