// A classic script, because it must run before the first paint for a chosen theme not to flash. prefs.js owns the key.
try {
  document.documentElement.dataset.theme = JSON.parse(localStorage.getItem("impatience.theme") ?? '"system"');
} catch {
  // Without storage the system's theme applies.
}
