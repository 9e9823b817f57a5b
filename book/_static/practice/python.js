// The page's one Python. It starts at the first check and lives in a worker, so that an endless
// loop leaves the page alive and can be ended.

const Python = (() => {
  let worker = null;
  let abandon = null; // Ends the check that is running, if one is.

  // Resolves to what runner.py returns, or rejects with a sentence for the reader.
  function check(request, onProgress) {
    if (location.protocol === "file:") return Promise.reject(new Error(howToServe()));
    if (abandon) stop("Stopped, to check another exercise.");
    onProgress(worker ? "Checking…" : "Loading Python. Only the first check waits for this…");
    worker ??= new Worker(new URL("_static/practice/worker.js", BOOK_ROOT), { type: "module" });

    return new Promise((resolve, reject) => {
      abandon = reject;
      worker.onerror = () => stop("Python could not be loaded. Check your connection and try again.");
      worker.onmessage = ({ data }) => {
        if (data.started) return onProgress("Checking… If this never ends, press Stop.");
        if (data.failure) return stop(data.failure);
        abandon = null;
        resolve(data.result);
      };
      worker.postMessage(request);
    });
  }

  function stop(reason) {
    if (!abandon) return;
    worker.terminate();
    abandon(new Error(reason));
    worker = abandon = null;
  }

  function howToServe() {
    const folder = decodeURIComponent(BOOK_ROOT.pathname).replace(/^\/(?=\w:)/, "");
    return (
      "A browser will not start Python in a page that was opened as a file. Run\n" +
      `python3 -m http.server --bind 127.0.0.1 --directory "${folder}"\n` +
      "and open http://127.0.0.1:8000 instead. Copy your code first: drafts stay with the address."
    );
  }

  return { check, stop };
})();
