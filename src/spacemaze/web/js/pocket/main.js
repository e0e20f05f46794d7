// On a return visit Python takes longest, so it starts before the rest of the page is even loaded.

if (navigator.serviceWorker?.controller && document.getElementById("app")) (await import("./transport.js")).whenReady();
await import("./page.js");

export {};
