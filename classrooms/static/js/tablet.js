// Asks now and then whether the class is paused, or this tablet is called or invited somewhere.
(function () {
  "use strict";
  const EVERY_MS = 4000;
  const PAUSED_EVERY_MS = 2000;
  const root = document.documentElement;
  const url = document.querySelector("[data-pulse]").dataset.pulse;
  const invitation = document.getElementById("invitation");
  let timer;

  // The home page, the lobby and the table itself show the invitation already.
  function offer(path) {
    const shown = path === location.pathname || document.getElementById("game-calls");
    const wasHidden = invitation.hidden;
    invitation.hidden = !path || Boolean(shown) || path === sessionStorage.getItem("invitation-closed");
    if (invitation.hidden) return;
    const link = invitation.querySelector("a");
    link.setAttribute("href", path);
    if (wasHidden) site.announce(site.wordsOf(link));
  }

  function heard(news) {
    if (news.go && news.go !== location.pathname) return location.assign(news.go);
    if (news.paused && !root.classList.contains("paused")) site.announce(site.wordsOf(document.getElementById("pause")));
    root.classList.toggle("paused", Boolean(news.paused));
    offer(news.invited);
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

  invitation.querySelector("button").addEventListener("click", () => {
    invitation.hidden = true;
    sessionStorage.setItem("invitation-closed", invitation.querySelector("a").getAttribute("href"));
  });
  document.addEventListener("visibilitychange", ask);
  later();
})();
