// On every page: lost connections, confirmations, printing, and telling screen readers.
(function () {
  "use strict";
  const RETRY_MS = 1500;
  const root = document.documentElement;
  const reconnecting = document.getElementById("reconnecting");
  const trouble = document.getElementById("trouble");
  const announcer = document.getElementById("announcer");
  let lastAnnounced = "";
  let heldBack = null;

  const site = (window.site = {
    // The server changes nothing when a request comes twice, so these are safe to send again.
    isOutage: (status) => [0, 408, 502, 503, 504].includes(status),

    connected(yes) {
      const wasConnected = reconnecting.hidden;
      reconnecting.hidden = yes;
      if (!yes && wasConnected) setTimeout(probe, RETRY_MS);
      if (yes && heldBack) {
        const held = heldBack;
        heldBack = null;
        held.click();
      }
    },

    announce(text) {
      lastAnnounced = text;
      announcer.textContent = "";
      setTimeout(() => (announcer.textContent = text), 60);
      document.dispatchEvent(new CustomEvent("site:announced", { detail: text }));
    },

    // What a screen reader would say for an element.
    wordsOf(node) {
      if (node.nodeType === Node.TEXT_NODE) return node.textContent;
      if (node.nodeType !== Node.ELEMENT_NODE || node.matches("[hidden], [aria-hidden=true]")) return "";
      const words = node.getAttribute("aria-label") || Array.from(node.childNodes, site.wordsOf).join(" ");
      return words.replace(/\s+/g, " ").trim();
    },
  });

  function probe() {
    if (reconnecting.hidden) return;
    const again = () => setTimeout(probe, RETRY_MS);
    fetch("/healthz", { cache: "no-store" }).then((reply) => (reply.ok ? site.connected(true) : again()), again);
  }

  function onReply({ elt, xhr, requestConfig: sent }) {
    const outage = site.isOutage(xhr.status);
    site.connected(!outage);
    trouble.hidden = outage || xhr.status < 400 || [409, 422, 423].includes(xhr.status);
    if (xhr.status === 423) root.classList.add("paused");
    // The form's token is out of date, as after a sign-in in another tab.
    if (xhr.status === 403 || xhr.status === 404) location.reload();
    if (outage && sent.verb === "post") {
      setTimeout(() => {
        if (elt.isConnected) htmx.ajax("post", sent.path, { source: elt, values: sent.formData }).catch(() => {});
      }, RETRY_MS);
    }
  }

  document.addEventListener("htmx:beforeSend", ({ detail }) => {
    // On the request itself, because a reply may remove the element that asked.
    const { elt, xhr, requestConfig } = detail;
    for (const end of ["load", "error", "timeout"]) {
      xhr.addEventListener(end, () => onReply({ elt, xhr, requestConfig }));
    }
  });

  document.addEventListener("click", (event) => {
    if (event.target.closest("[data-print]")) window.print();
    // Leaving the page during an outage would show the browser's error page, so it waits.
    const way = event.target.closest("a[href], form:not([hx-post]) button:not([type=button])");
    if (way && !reconnecting.hidden) {
      event.preventDefault();
      heldBack = way;
    }
  });

  document.addEventListener("submit", (event) => {
    const question = (event.submitter && event.submitter.dataset.confirm) || event.target.dataset.confirm;
    if (question && !window.confirm(question)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  // data-announce is read out when it appears with new words; data-announce="always" every time.
  function announceIn(nodes) {
    const found = nodes
      .filter((node) => node.nodeType === Node.ELEMENT_NODE)
      .flatMap((node) => (node.matches("[data-announce]") ? [node] : Array.from(node.querySelectorAll("[data-announce]"))));
    const text = found.map(site.wordsOf).join(" ").trim();
    if (text && (text !== lastAnnounced || found.some((node) => node.dataset.announce === "always"))) site.announce(text);
  }
  new MutationObserver((changes) => announceIn(changes.flatMap((change) => Array.from(change.addedNodes))))
    .observe(document.body, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", () => announceIn([document.body]));

  // Safari keeps pages for Back in spite of no-store. The next child must not see them.
  window.addEventListener("pagehide", () => root.classList.add("leaving"));
  window.addEventListener("pageshow", (event) => event.persisted && location.reload());
})();
