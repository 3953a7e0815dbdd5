// The dashboard's script, which the build bundles. Events change the state, and `show` alone changes the page.
import { render } from "preact";
import { LANGS } from "../../../base/text.ts";
import type { PageData } from "../page-data.ts";
import { element, isModified } from "./dom.ts";
import { Feedback } from "./feedback.tsx";
import { type State, Store } from "./state.ts";
import { StudentTable } from "./student-table.ts";

const data: PageData = JSON.parse(element("#data", HTMLScriptElement).text);
const lang = LANGS.find((each) => each === document.documentElement.lang) ?? "en";
const search = element("#search", HTMLInputElement);
const filter = element("#filter", HTMLSelectElement);
const table = new StudentTable(data.filters);
const store = new Store(show);

function show(state: State): void {
  if (search.value !== state.search) search.value = state.search;
  filter.value = state.filter in data.filters ? state.filter : "";
  table.show(state);
  const { open } = state;
  render(
    <Feedback
      lang={lang}
      data={data}
      student={table.students.find(({ key }) => key === open?.student)}
      among={open?.fromTable ? table.listed : []}
      onStep={({ key }) => store.change({ open: { student: key, fromTable: true } })}
      onClose={() => store.closeFeedback()}
    />,
    element("#panel", HTMLElement),
  );
}

document.addEventListener("click", (event) => {
  const { target } = event;
  if (isModified(event) || event.shiftKey || !(target instanceof Element)) return;
  const row = getSelection()?.isCollapsed ? target.closest("#students tbody tr") : null;
  const link = target.closest<HTMLElement>("a.student") ?? row?.querySelector("a");
  const choice = target.closest<HTMLElement>("[data-filter]")?.dataset.filter;
  if (link) {
    event.preventDefault();
    link.focus({ preventScroll: true });
    store.change({ open: { student: link.getAttribute("href") ?? "", fromTable: table.body.contains(link) } });
  } else if (choice !== undefined) {
    store.change({ search: "", filter: choice });
    element("#students", HTMLElement).scrollIntoView();
    filter.focus({ preventScroll: true });
  }
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || isModified(event) || event.target === search || document.querySelector("dialog[open]"))
    return;
  event.preventDefault();
  search.focus();
});
for (const [index, column] of table.columns.entries()) {
  table.headings[index]?.addEventListener("click", () => {
    const { sort } = store.state;
    store.change({ sort: { column, descending: sort?.column === column && !sort.descending } });
  });
}
search.addEventListener("input", () => store.change({ search: search.value }));
filter.addEventListener("change", () => store.change({ filter: filter.value }));
show(store.state);
