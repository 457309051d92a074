// What is wrong with the screen that a browser shows. tests/pages.py runs this function there.
() => {
    const faults = [], table = document.querySelector(".table"), root = document.documentElement;
    const isShown = (element) => element.checkVisibility({visibilityProperty: true}) && !element.closest(".unseen");
    const name = (element) => `${element.className} ${element.textContent.slice(0, 30)}`;
    if (root.scrollWidth > innerWidth) faults.push("the page sticks out sideways");
    if (table && root.scrollHeight > innerHeight) faults.push("the table needs scrolling");
    if (document.activeElement === document.body) faults.push("the focus is lost");
    for (const element of [...document.body.querySelectorAll("*")].filter(isShown)) {
        const hasText = [...element.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        if (hasText && parseFloat(getComputedStyle(element).fontSize) < 11.95) faults.push(`small: ${name(element)}`);
    }
    for (const element of [...document.querySelectorAll(".hand > *, .actions > *, .seat, .place, .beast")].filter(isShown)) {
        const [inner, outer] = [element, element.parentElement].map((each) => each.getBoundingClientRect());
        const excess = [outer.left - inner.left, inner.right - outer.right, outer.top - inner.top, inner.bottom - outer.bottom];
        if (Math.max(...excess) > 1) faults.push(`out of its place: ${name(element)}`);
    }
    const places = [...document.querySelectorAll(".place")].map((each) => JSON.stringify(each.getBoundingClientRect()));
    if (new Set(places).size < places.length) faults.push("seats lie on each other");
    return faults;
};
