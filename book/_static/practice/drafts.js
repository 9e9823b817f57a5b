// The reader's code, kept in this browser so that it survives a reload and reaches other pages.

const BOOK_ROOT = new URL(document.documentElement.dataset.content_root, location.href);

const Drafts = (() => {
  // Two copies of the book on one host share a storage, so the key names this copy.
  const PREFIX = `centroid:${BOOK_ROOT.pathname}:`;
  const unsaved = {};

  // Returns false if the browser's storage is full or switched off.
  function save(exercise, code) {
    try {
      localStorage.setItem(PREFIX + exercise, code);
      delete unsaved[exercise];
      return true;
    } catch {
      unsaved[exercise] = code;
      return false;
    }
  }

  function saved() {
    try {
      const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
      return Object.fromEntries(ours.map(([key, code]) => [key.slice(PREFIX.length), code]));
    } catch {
      return {};
    }
  }

  return { save, all: () => ({ ...saved(), ...unsaved }) };
})();
