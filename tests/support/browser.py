"""The web page, driven as a user drives it."""

import re

from playwright.sync_api import expect

# Only to keep a failure from hanging.
PATIENCE_MS = 60_000


class WebPage:
    """Keeps what no test should see: script errors, and requests that leave the service."""

    def __init__(self, page):
        self.page = page
        self.errors, self.requested = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(error.stack))
        page.on("console", self._on_console)
        page.on("request", lambda request: self.requested.append(request.url))

    def _on_console(self, message):
        if message.type in ("error", "warning"):
            self.errors.append(message.text)

    def open(self, address, fragment=""):
        self.address = address
        self.page.goto(f"{address}/{fragment}")
        return self

    def expect_failed_requests(self, *causes):
        """Chromium logs each refused request, so a test that causes some must say which."""
        for cause in causes:
            logged = re.compile(f"Failed to load resource.*{cause}")
            assert any(map(logged.match, self.errors)), cause
            self.errors[:] = [error for error in self.errors if not logged.match(error)]

    def foreign_requests(self):
        return [url for url in self.requested if not url.startswith(f"{self.address}/")]

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).filter(visible=True)

    def unfold(self, title):
        self.page.locator("summary", has_text=title).click()

    def choose_file(self, text, name="table.csv", encoding="utf-8"):
        with self.page.expect_file_chooser() as chooser:
            self.button("Choose a file").click()
        file = {"name": name, "mimeType": "text/csv", "buffer": text.encode(encoding)}
        chooser.value.set_files(file)

    def use_example(self):
        self.button("Use the dune example").click()
        self.expect_size("30 species × 20 plots")

    def expect_size(self, size):
        expect(self.page.locator("#table-size")).to_have_text(size)

    def expect_status(self, status):
        expect(self.page.locator("#job-status")).to_have_text(status)

    def choose_method(self, name):
        self.page.get_by_role("combobox", name="Method").select_option(name)

    def start(self):
        """Returns the submission that the page sent."""
        before = self.page.url
        with self.page.expect_request("**/v1/jobs") as sent:
            self.button("Run").click()
        expect(self.page).not_to_have_url(before)
        return sent.value.post_data_json

    def run(self, method=None):
        if method:
            self.choose_method(method)
        submission = self.start()
        self.expect_status("Done")
        expect(self.picture).to_be_visible()
        return submission

    @property
    def job_id(self):
        return self.page.url.partition("#job=")[2]

    @property
    def picture(self):
        return self.page.get_by_role("application", name="The table after")

    @property
    def readout(self):
        return self.page.locator(".readout")

    @property
    def alert(self):
        return self.page.get_by_role("alert")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def download(self, name):
        with self.page.expect_download() as download:
            self.button(f"Download {name}").click()
        return download.value.path().read_bytes()


def lines_of(table):
    """The texts of a table's body, line by line."""
    expect(table).to_be_visible()
    return table.evaluate(
        "table => [...table.tBodies[0].rows].map(row => [...row.cells].map(c => c.textContent))"
    )
