from axe_playwright_python.sync_playwright import Axe

WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]


def assert_accessible(page):
    results = Axe().run(page, options={"runOnly": WCAG_22_AA, "resultTypes": ["violations"]})
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"


def audit_and_click(page, name, role="button"):
    """Assert that `page` is accessible, then click the first element with `role` and `name`."""
    page.wait_for_load_state()
    assert_accessible(page)
    page.get_by_role(role, name=name, exact=True).first.click()
