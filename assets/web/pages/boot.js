// Runs before the page's modules, in syntax that any browser reads. Until one of those has started,
// the page keeps saying what to do.
(function () {
  if (!Array.prototype.at)
    // iOS 15.0 to 15.3 lack it.
    Object.defineProperty(Array.prototype, "at", {
      value: function (index) {
        return this[index < 0 ? this.length + index : index];
      },
    });

  function explain() {
    var help = document.getElementById("help");
    if (help) help.className = "card shown";
  }
  addEventListener("error", explain, true);
  addEventListener("unhandledrejection", explain);
})();
