// While a classmate plays, this tablet gets a pad with the same roll. The player's steps are covered
// until the pupil has cracked it or only watches, and the server is told if they ever showed.
(() => {
  "use strict";
  // How long a right answer stays once there is a new roll.
  const PRAISE_MS = 2500;
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => Array.from(document.querySelectorAll(selector));
  // The roll on the pad: {roll, version, owner, begun, doneAt}.
  let tried = null;
  let onlyWatching = false;

  const recall = ({ owner, roll }) => drafts.read(owner, `seen-${roll}`) || { asked: [] };
  const remember = (what, more) => drafts.write(what.owner, `seen-${what.roll}`, { ...recall(what), ...more });

  function open(onTable) {
    const parts = one("#try-pad template").content.cloneNode(true);
    const pad = parts.getElementById("pad");
    const { roll, version, owner, whose } = onTable.dataset;
    const codes = onTable.querySelector(".codes").cloneNode(true);
    const dice = Array.from(onTable.querySelectorAll(".dice .die"), (die, place) => {
      const button = Object.assign(document.createElement("button"), { type: "button", className: "pad-number", value: die.textContent });
      button.dataset.number = place;
      button.append(die.cloneNode(true));
      return button;
    });
    pad.querySelector(".pad-numbers").append(...dice);
    pad.querySelector(".pad-numbers").classList.toggle("many", dice.length > 4);
    parts.querySelector("h2").after(codes);
    if (whose) parts.querySelector("[data-whose]").textContent = `· ${all(".crew .who")[whose].textContent}`;
    const stuck = parts.getElementById("still-stuck");
    if (owner) stuck.setAttribute("hx-post", stuck.getAttribute("hx-post").replace(pad.dataset.owner, owner));
    else stuck.remove();
    Object.assign(pad.dataset, { owner, draft: `try-${roll}`, codes: Array.from(codes.querySelectorAll(".code-tile"), (tile) => tile.textContent).join(" ") });
    one("#try").replaceChildren(parts);
    htmx.process(one("#try"));
    tried = { roll, version, owner };
  }

  function close() {
    one("#try")?.replaceChildren();
    tried = null;
  }

  const isBusy = () => (tried.doneAt ? performance.now() - tried.doneAt < PRAISE_MS : tried.begun);

  // A pad that nobody works on follows the table.
  function arrange() {
    if (!one("#try")) [tried, onlyWatching] = [null, false];
    const onTable = one(".watching[data-roll]");
    const isSame = () => Boolean(tried && onTable) && tried.roll === onTable.dataset.roll;
    if (tried && !isSame() && !isBusy()) close();
    // One die leaves nothing to work out.
    const worthTrying = onTable && onTable.querySelectorAll(".dice .die").length > 1;
    if (!tried && worthTrying && !onlyWatching) open(onTable);
    all("#try-it").forEach((button) => (button.hidden = isSame() || !worthTrying));

    const done = Boolean(tried?.doneAt);
    const covered = Boolean(tried) && !(done && isSame());
    document.body.classList.toggle("tried", done);
    document.body.classList.toggle("trying", Boolean(tried));
    document.body.classList.toggle("uncovered", !covered);
    if (covered) hush();
    else if (onTable && onTable.querySelector("[id^=step-]")) remember(onTable.dataset, { steps: true });
  }

  // What is covered is not read out either.
  function hush() {
    all(".watching .steps [data-announce]").forEach((step) => step.removeAttribute("data-announce"));
    all("[id^=said-]").forEach((said) => (said.textContent = (one(".play.latest .deed") || one(".heist h1")).textContent));
  }

  function rearrange() {
    arrange();
    document.dispatchEvent(new Event("try:changed"));
  }

  function begin() {
    if (tried) tried.begun = true;
  }

  document.addEventListener("click", ({ target }) => {
    if (target.closest("[data-stop-trying]")) {
      onlyWatching = true;
      close();
      rearrange();
      one("#try-it")?.focus();
    } else if (target.closest("#try-it")) {
      onlyWatching = false;
      open(one(".watching[data-roll]"));
      begin();
      rearrange();
      one("#try .headline").focus({ preventScroll: true });
    } else if (target.closest("#try")) {
      begin();
    }
  });
  document.addEventListener("keydown", ({ key }) => /^[\d(]$/.test(key) && begin());
  document.addEventListener("htmx:configRequest", ({ detail: { elt, parameters } }) => {
    if (!tried || !elt.closest("#try")) return;
    const { steps, asked } = recall(tried);
    if (elt.id === "pad") Object.assign(parameters, { version: tried.version, covered: steps ? "0" : "1", asked });
    if (elt.id !== "stuck") return;
    const work = keypad.work();
    remember(tried, { asked: [...new Set([...asked, work.typing ? work.steps : work.pending])] });
  });
  document.addEventListener("htmx:afterSwap", ({ target }) => {
    if (!tried || !target.querySelector("[data-done]")) return;
    tried.doneAt = performance.now();
    arrange();
    setTimeout(rearrange, PRAISE_MS + 50);
  });
  document.addEventListener("live:updated", arrange);
  arrange();
})();
