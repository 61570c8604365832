// Title, due date and pupils outlast a change of preset, and a preset's title is queried once it may not fit.
(function () {
  const form = document.querySelector(".drill-form");
  const { title, due_on: due, who } = form.elements;
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  const untitled = () => title.value.trim() === form.dataset.presetTitle;
  const key = "drill-form " + location.pathname;

  all(".presets a, .one-table a").forEach((link) => link.addEventListener("click", () => {
    const chosen = all("[name=chosen]:checked").map((box) => box.value);
    const typed = { title: untitled() ? "" : title.value, due: due.value, who: who.value, chosen };
    sessionStorage.setItem(key, JSON.stringify(typed));
  }));

  const kept = JSON.parse(sessionStorage.getItem(key));
  sessionStorage.removeItem(key);
  if (kept) {
    title.value = kept.title || title.value;
    due.value = kept.due;
    who.value = kept.who;
    all("[name=chosen]").forEach((box) => { box.checked = kept.chosen.includes(box.value); });
  }

  const telling = all("[name=operations], [name=required], [name=tables], [name=kinds], [name=brackets]");
  form.addEventListener("input", () => {
    const changed = telling.some((box) => box.checked !== box.defaultChecked);
    document.getElementById("title-nudge").hidden = !(changed && untitled());
  });
})();
