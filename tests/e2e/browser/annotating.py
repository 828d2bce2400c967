"""Playwright helpers for the annotator's page of an English study."""

from playwright.sync_api import expect


def get_heading(page):
    return page.get_by_role("heading", level=1)


def start_tasks(page, link):
    page.goto(link)
    page.get_by_role("button", name="I agree to take part").click()
    page.get_by_role("button", name="Start").click()
    expect(get_heading(page)).to_contain_text("Task 1 of")


def answer_pair(page, meaning="Yes", simpler="The first", button="Next"):
    page.get_by_label(meaning, exact=True).check()
    page.get_by_label(simpler, exact=True).check()
    page.get_by_role("button", name=button).click()


def record_answers(page):
    """Return a list to which each answer that `page` posts is appended."""
    sent_answers = []

    def record_request(request):
        if request.url.endswith("/answers/") and (answer := request.post_data_json.get("answer")):
            sent_answers.append(answer)

    page.on("request", record_request)
    return sent_answers


def measure_page_bytes(page):
    """Return the uncompressed size of the document in `page` and of its subresources."""
    return page.evaluate("""async () => {
        const types = ["navigation", "resource"];
        const loaded = types.flatMap((type) => performance.getEntriesByType(type));
        const bodies = await Promise.all(loaded.map(async ({name}) => (await fetch(name)).blob()));
        return bodies.reduce((sum, body) => sum + body.size, 0);
    }""")


def click_button(page, name):
    page.get_by_role("button", name=name).click()


def wait_until_saved(page):
    expect(page.locator("#saved")).to_have_text("All answers saved")


def finish_tasks(page):
    click_button(page, "Finish")
    expect(get_heading(page)).to_have_text("Thank you")
