// Keeps part of a page up to date without disturbing whoever is using it.
//
//   <div id="x" data-live="/x/" data-revision="7" data-watch="table:12 class:3">
//
// asks /x/?stamp=7 when push.js hears that one of those topics changed. The answer is 204, or that
// element drawn afresh, which is morphed into the page. So is an htmx answer with the header
// "Live-Update: x". data-gap is the least time between two requests, in milliseconds, and
// data-stale-in the seconds after which the part may be wrong though nothing was announced.
(() => {
  "use strict";
  const RETRY_MS = 1500;
  // Stands for the revision that is wanted when nobody knows its number.
  const NEWEST = Infinity;
  const parts = new Map();

  const isElement = (node) => node.nodeType === Node.ELEMENT_NODE;
  const identity = (element) => [element.id || element.classList[0], element.dataset.keep].join(" ");

  // An element with data-keep is not touched until its key changes. One that has become something
  // else is replaced, so that it is announced, animated and set up as new.
  function morph(root, fresh) {
    const added = [];
    const replacements = [];
    const whole = new Map();
    for (const kept of [root, fresh].flatMap((tree) => [...tree.querySelectorAll("[data-keep]")])) {
      kept.id = kept.id || `kept-${kept.localName}-${kept.dataset.keep}`;
    }
    // Idiomorph sees them empty, or it would take elements out of one to fill another.
    for (const kept of fresh.querySelectorAll("[data-keep]")) {
      if (kept.parentElement.closest("[data-keep]")) continue;
      const empty = kept.cloneNode(false);
      whole.set(kept.id, kept);
      kept.replaceWith(empty);
    }
    const callbacks = {
      // Whether a <details> is open is the user's business.
      beforeAttributeUpdated: (name) => name !== "open",
      afterNodeAdded: (node) => isElement(node) && added.push(node),
      beforeNodeMorphed(old, next) {
        // Idiomorph fills a new element by morphing an empty one.
        if (!isElement(old) || !(old.hasAttributes() || old.hasChildNodes())) return true;
        if (identity(old) === identity(next)) {
          if (!old.hasAttribute("data-keep")) return true;
          whole.delete(old.id);
        } else {
          replacements.push([old, next]);
        }
        return false;
      },
    };
    Idiomorph.morph(root, fresh, { callbacks });
    const replace = (old, next) => {
      old.replaceWith(next);
      added.push(next);
    };
    replacements.forEach(([old, next]) => replace(old, next));
    whole.forEach((kept, id) => replace(document.getElementById(id), kept));

    htmx.process(root);
    const isNew = (element) => element.isConnected && !added.some((other) => other !== element && other.contains(element));
    added.filter(isNew).forEach((element) => htmx.trigger(element, "htmx:load", { elt: element }));
    const next = root.querySelector("[data-focus]");
    if (next && document.activeElement === document.body) next.focus({ preventScroll: true });
    root.dispatchEvent(new CustomEvent("live:updated", { bubbles: true }));
  }

  function parse(html, id) {
    const holder = document.createElement("template");
    holder.innerHTML = html;
    const found = holder.content.getElementById(id);
    if (found) found.remove();
    return found;
  }

  // With data-parts the answer holds only the elements that changed.
  function show(root, fresh) {
    if (fresh.hasAttribute("data-parts")) {
      root.dataset.revision = fresh.dataset.revision;
      for (const piece of [...fresh.children]) {
        const old = document.getElementById(piece.id);
        piece.remove();
        if (old) morph(old, piece);
      }
      return;
    }
    morph(root, fresh);
    watchTheClock(root);
  }

  function watchTheClock(root) {
    const part = parts.get(root);
    clearTimeout(part.clock);
    part.stale = false;
    if (!root.dataset.staleIn) return;
    part.clock = setTimeout(() => {
      part.stale = true;
      want(root, NEWEST);
    }, root.dataset.staleIn * 1000);
  }

  function want(root, revision) {
    const part = parts.get(root);
    part.wanted = Math.max(part.wanted, revision);
    next(root);
  }

  // What a tab changes itself comes with the answer, so it waits for that before it asks.
  function next(root) {
    const part = parts.get(root);
    clearTimeout(part.timer);
    if (part.wanted <= Number(root.dataset.revision)) part.wanted = 0;
    const unseen = document.hidden || document.documentElement.classList.contains("paused");
    if (!part.wanted || part.waitingFor || unseen || !root.isConnected) return;
    const wait = part.notBefore - performance.now();
    if (wait > 0) part.timer = setTimeout(() => next(root), wait);
    else ask(root, part);
  }

  async function ask(root, part) {
    const shown = root.dataset.revision;
    const url = new URL(root.dataset.live, location.href);
    url.searchParams.set("stamp", part.stale ? "" : shown);
    part.wanted = 0;
    part.notBefore = performance.now() + Number(root.dataset.gap || 0);
    part.waitingFor += 1;
    const reply = await site.fetch(url);
    part.waitingFor -= 1;
    const fresh = reply.status === 200 && parse(reply.text, root.id);
    if (site.isOutage(reply.status) || reply.status >= 500) {
      part.wanted = NEWEST;
      part.notBefore = performance.now() + RETRY_MS * (1 + 2 * Math.random());
    } else if (fresh && (root.dataset.revision !== shown || part.waitingFor)) {
      // This tab has sent something meanwhile, whose answer may be older or newer.
      part.wanted = NEWEST;
    } else if (fresh) {
      show(root, fresh);
    }
    next(root);
  }

  document.addEventListener("htmx:beforeSend", ({ detail: { elt, xhr } }) => {
    const root = elt.closest("[data-live]");
    const part = parts.get(root);
    if (!part) return;
    part.waitingFor += 1;
    xhr.addEventListener("loadend", () => {
      // The request made this revision, and its answer showed all there is to see of it.
      const made = Number(xhr.getResponseHeader("Live-Revision"));
      if (made === Number(root.dataset.revision) + 1) root.dataset.revision = made;
      part.waitingFor -= 1;
      next(root);
    });
  });

  document.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const root = document.getElementById(detail.xhr.getResponseHeader("Live-Update"));
    if (!root) return;
    detail.shouldSwap = false;
    const fresh = parse(detail.xhr.responseText, root.id);
    // A newer revision may have overtaken this answer.
    if (!(Number(fresh.dataset.revision) < Number(root.dataset.revision))) show(root, fresh);
  });

  const forAll = (action) => parts.forEach((_, root) => action(root));
  document.addEventListener("push:changed", ({ detail }) => {
    forAll((root) => root.dataset.watch.split(" ").includes(detail.changed) && want(root, detail.revision ?? NEWEST));
  });
  document.addEventListener("push:resumed", () => forAll((root) => want(root, NEWEST)));
  document.addEventListener("push:news", () => forAll(next));

  for (const root of document.querySelectorAll("[data-live]")) {
    parts.set(root, { wanted: 0, waitingFor: 0, notBefore: 0 });
    watchTheClock(root);
  }
  window.live = { morph };
})();
