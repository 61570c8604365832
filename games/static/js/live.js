// Keeps part of a page up to date without disturbing whoever is using it.
//
//   <div id="x" data-live="/poll/" data-stamp="7" data-every="700">
//
// asks /poll/?stamp=7. The answer is 204, or that element drawn afresh, which is merged into the
// page. An htmx answer with the header "Live-Update: x" is merged in the same way.
(() => {
  "use strict";

  const GIVE_UP_AFTER = 8000;
  const IDLE_AFTER = 10 * 60 * 1000;
  const WHEN_IDLE = 5000;
  const pollers = new Map();
  let lastStir = Date.now();

  function signature(node) {
    if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
    return [node.nodeName, node.id || node.classList[0], node.dataset.keep].join(" ");
  }

  function mergeAttributes(old, fresh) {
    // Whether a <details> is open is the user's business.
    const ours = ({ name }) => name !== "open";
    for (const { name } of [...old.attributes].filter(ours)) {
      if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    }
    for (const { name, value } of [...fresh.attributes].filter(ours)) {
      if (old.getAttribute(name) !== value) old.setAttribute(name, value);
    }
  }

  // Elements stay where they can, so focus, transitions and what was typed all survive.
  function merge(old, fresh, added) {
    if (old.nodeType !== Node.ELEMENT_NODE) {
      if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
      return;
    }
    if (old.hasAttribute("data-keep")) return;
    mergeAttributes(old, fresh);
    const spare = [...old.childNodes];
    const pairs = [...fresh.childNodes].map((child) => {
      const wanted = signature(child);
      const at = spare.findIndex((node) => signature(node) === wanted);
      return [at < 0 ? null : spare.splice(at, 1)[0], child];
    });
    spare.forEach((node) => node.remove());
    // Moving an element would blur it, so text gives way to elements and never the reverse.
    let place = old.firstChild;
    for (const [match, child] of pairs) {
      const node = match || child;
      while (match && match.nodeType === Node.ELEMENT_NODE && place !== match) {
        if (!place || place.nodeType === Node.ELEMENT_NODE) break;
        place = place.nextSibling;
      }
      if (node === place) place = place.nextSibling;
      else old.insertBefore(node, place);
      if (match) merge(match, child, added);
      else if (child.nodeType === Node.ELEMENT_NODE) added.push(child);
    }
  }

  function parse(html, id) {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    return holder.content.getElementById(id);
  }

  function show(root, fresh) {
    const added = [];
    merge(root, fresh, added);
    lastStir = Date.now();
    htmx.process(root);
    added.forEach((element) => htmx.trigger(element, "htmx:load", { elt: element }));
    const next = root.querySelector("[data-focus]");
    if (next && document.activeElement === document.body) next.focus({ preventScroll: true });
    root.dispatchEvent(new CustomEvent("live:updated", { bubbles: true }));
  }

  async function ask(root) {
    const url = new URL(root.dataset.live, location.href);
    const stamp = root.dataset.stamp;
    url.searchParams.set("stamp", stamp);
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(), GIVE_UP_AFTER);
    try {
      const headers = { "HX-Request": "true" };
      const response = await fetch(url, { headers, signal: waiting.signal });
      if (site.isOutage(response.status)) return false;
      const elsewhere = response.headers.get("HX-Redirect");
      if (elsewhere) location.assign(elsewhere);
      else if (response.status === 404) location.assign("/");
      else if (response.status === 200) {
        const fresh = parse(await response.text(), root.id);
        if (fresh && root.dataset.stamp === stamp) show(root, fresh);
      }
      return true;
    } catch (error) {
      return false;
    } finally {
      clearTimeout(timer);
    }
  }

  function schedule(root, atOnce) {
    const poller = pollers.get(root);
    clearTimeout(poller.timer);
    const every = Number(root.dataset.every);
    if (poller.asking || !every || document.hidden || !root.isConnected) return;
    const idle = Date.now() - lastStir > IDLE_AFTER;
    poller.timer = setTimeout(
      async () => {
        poller.asking = true;
        site.connected(await ask(root));
        poller.asking = false;
        schedule(root);
      },
      atOnce ? 0 : Math.max(every, idle ? WHEN_IDLE : 0),
    );
  }

  function wake() {
    lastStir = Date.now();
    pollers.forEach((_, root) => schedule(root, true));
  }

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr } = event.detail;
    const root = document.getElementById(xhr.getResponseHeader("Live-Update"));
    if (!root) return;
    event.detail.shouldSwap = false;
    const fresh = parse(xhr.responseText, root.id);
    // A poll may have overtaken this answer.
    if (!(Number(fresh.dataset.stamp) < Number(root.dataset.stamp))) show(root, fresh);
    schedule(root);
  });
  document.addEventListener("visibilitychange", wake);
  document.addEventListener("pointerdown", () => Date.now() - lastStir > IDLE_AFTER && wake());
  window.addEventListener("online", wake);

  for (const root of document.querySelectorAll("[data-live]")) {
    pollers.set(root, {});
    schedule(root);
  }
})();
