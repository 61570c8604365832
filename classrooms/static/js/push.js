// The tab's one connection. It turns what the server says into events on the document:
//
//   push:news      {paused} or {go} or {invited} or {}
//   push:changed   {changed: "table:12", revision: 8}
//   push:resumed   anything may have changed, as after a sleep or a restart
(() => {
  "use strict";
  // The server says something every 20 s.
  const SILENCE_MS = 30000;
  const GIVE_UP_MS = 10000;
  const REFUSED = 4403;
  let address, socket, timer;

  const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`push:${name}`, { detail }));

  // At random, so that a school's tablets do not all come back at one moment.
  function after(least, most, next) {
    clearTimeout(timer);
    timer = setTimeout(next, least + Math.random() * (most - least));
  }

  function hangUp() {
    clearTimeout(timer);
    if (!socket) return;
    socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
  }

  function connect() {
    hangUp();
    if (document.hidden) return;
    let greeted = false;
    socket = new WebSocket(address.href.replace(/^http/, "ws"));
    after(GIVE_UP_MS, GIVE_UP_MS, ask);
    socket.onmessage = ({ data }) => {
      after(SILENCE_MS, SILENCE_MS, ask);
      const message = JSON.parse(data);
      if (!greeted) resume(message.news);
      else if (message.news) tell("news", message.news);
      else if (message.changed) tell("changed", message);
      greeted = true;
    };
    socket.onclose = ({ code }) => {
      if (!greeted) ask();
      // A moment later, as another tab may just be getting this browser a new cookie.
      else if (code === REFUSED) after(400, 500, ask);
      else after(500, 5000, connect);
    };
  }

  function resume(news) {
    site.connected(true);
    tell("news", news);
    tell("resumed");
  }

  // A browser never says why a WebSocket failed, so a plain request finds out. Behind a proxy
  // that lets no WebSocket through, it also keeps the lesson going.
  async function ask() {
    hangUp();
    const reply = await site.fetch(address);
    if (reply.ok) resume(JSON.parse(reply.text).news);
    if (!socket) after(2000, 6000, connect);
  }

  document.addEventListener("DOMContentLoaded", () => {
    const parts = Array.from(document.querySelectorAll("[data-watch]"));
    if (!parts.length && !document.getElementById("pause")) return;
    const topics = new Set(parts.flatMap((part) => part.dataset.watch.split(" ")));
    address = new URL(document.body.dataset.push, location.href);
    address.searchParams.set("watch", [...topics].sort().join(","));
    // A sleeping tablet loses its line without being told, so a tab that shows again starts afresh.
    document.addEventListener("visibilitychange", connect);
    document.addEventListener("site:paused", connect);
    window.addEventListener("online", () => after(0, 1000, connect));
    window.addEventListener("offline", ask);
    window.addEventListener("pagehide", hangUp);
    connect();
  });
})();
