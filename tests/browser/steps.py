from playwright.sync_api import expect

from benchmarks.installation import PASSWORD


def sign_in(page, site, username):
    page.goto(f"{site.url}/login/")
    page.get_by_label("Username").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("heading", name="Courses", exact=True)).to_be_visible()


def box(page, index):
    return page.locator(".target > textarea").nth(index)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")
