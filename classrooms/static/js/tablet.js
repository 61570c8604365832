// Asks now and then whether the teacher has paused the class or calls this tablet somewhere.
(function () {
  "use strict";
  const EVERY_MS = 4000;
  const PAUSED_EVERY_MS = 2000;
  const root = document.documentElement;
  const url = document.querySelector("[data-pulse]").dataset.pulse;
  let timer;

  function heard(news) {
    if (news.go && news.go !== location.pathname) return location.assign(news.go);
    if (news.paused && !root.classList.contains("paused")) site.announce(site.wordsOf(document.getElementById("pause")));
    root.classList.toggle("paused", Boolean(news.paused));
    const onward = document.querySelector("[data-after-pause]");
    if (onward && !news.paused) location.replace(onward.href);
  }

  async function ask() {
    clearTimeout(timer);
    if (document.hidden) return;
    try {
      const reply = await fetch(url, { cache: "no-store" });
      site.connected(!site.isOutage(reply.status));
      if (reply.ok) heard(reply.status === 204 ? {} : await reply.json());
    } catch (error) {
      if (!root.classList.contains("leaving")) site.connected(false);
    }
    later();
  }

  function later() {
    clearTimeout(timer);
    timer = setTimeout(ask, root.classList.contains("paused") ? PAUSED_EVERY_MS : EVERY_MS);
  }

  document.addEventListener("visibilitychange", ask);
  later();
})();
