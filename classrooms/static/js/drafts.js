// What a tab keeps for each pupil, such as unfinished work. It goes once they are no longer at the tablet.
(function () {
  "use strict";
  const PREFIX = "pad:";
  const present = document.currentScript.dataset.owners.split(" ").filter(Boolean);
  const key = (owner, name) => `${PREFIX}${owner || present[0]}:${name}`;

  // Storage can be full or switched off; work is then merely forgotten on a reload.
  function safely(use) {
    try {
      return use(sessionStorage);
    } catch (error) {
      return null;
    }
  }

  window.drafts = {
    read: (owner, name) => safely((storage) => JSON.parse(storage.getItem(key(owner, name)))),
    write: (owner, name, value) => safely((storage) => storage.setItem(key(owner, name), JSON.stringify(value))),
  };

  safely((storage) => {
    const isLeftOver = (name) => name.startsWith(PREFIX) && !present.includes(name.split(":")[1]);
    Object.keys(storage).filter(isLeftOver).forEach((name) => storage.removeItem(name));
  });
})();
