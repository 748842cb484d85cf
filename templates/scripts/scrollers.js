// Lets the keyboard reach a listing, table or formula while it is too wide to show whole.

export function makeScrollersFocusable() {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    }
  });
  const scrollers = ".pd-prose :is(pre, .table, .math)";
  for (const element of document.querySelectorAll(scrollers)) observer.observe(element);
}
