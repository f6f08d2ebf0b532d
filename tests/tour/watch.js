// The first script of the page on tour. WebKit's driver reports neither errors nor downloads, so
// they are caught here, in every browser alike.

{
  /** In the tab's storage, to outlast a reload. @param {unknown} error */
  const report = (error) => (sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\n`);
  // A file that fails to load fires its event on its element.
  addEventListener("error", ({ message, target }) => report(message ?? `${target} did not load`), true);
  addEventListener("unhandledrejection", ({ reason }) => report(reason));
  document.addEventListener("securitypolicyviolation", (event) => report(`${event.violatedDirective} ${event.blockedURI}`));
  console.error = (...parts) => report(parts.join(" "));

  const files = new Map();
  const { createObjectURL } = URL;
  URL.createObjectURL = (file) => {
    const address = createObjectURL(file);
    files.set(address, file);
    return address;
  };
  window.downloads = [];
  HTMLAnchorElement.prototype.click = function () {
    window.downloads.push({ name: this.download, file: files.get(this.href) });
  };
}
