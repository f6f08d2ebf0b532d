// Lets the page go on under a page translator.
//
// Yew keeps the text nodes that it made, and a translator swaps them for nodes of its own, or merges
// and moves them. So an element is given its own children back just before Yew changes it. The
// translator then translates that element again, and the rest of the page stays as it is.

/** @type {WeakMap<Node, Node[]>} The children that a translated element had. */
const ownChildren = new WeakMap();
/** @type {WeakMap<Node, Node>} The translated element that a node belongs in. */
const homes = new WeakMap();
/** @type {WeakMap<Node, string | null>} What a text node said before a translator changed it. */
const ownTexts = new WeakMap();

const { appendChild, insertBefore, removeChild } = Node.prototype;
const nodeValue = /** @type {PropertyDescriptor} */ (Object.getOwnPropertyDescriptor(Node.prototype, "nodeValue"));
const observer = new MutationObserver(remember);

/**
 * Works out what was there before a translator's changes, by undoing them on paper.
 * @param {MutationRecord[]} changes
 */
function remember(changes) {
  for (const { type, target, oldValue } of changes) {
    if (type === "characterData" && !ownTexts.has(target)) ownTexts.set(target, oldValue);
  }
  const swaps = changes.filter(({ type, target }) => type === "childList" && !ownChildren.has(target));
  for (const { target, addedNodes, removedNodes, previousSibling } of swaps.reverse()) {
    /** @type {(Node | null)[]} */
    const added = [...addedNodes];
    const children = (ownChildren.get(target) ?? [...target.childNodes]).filter((node) => !added.includes(node));
    children.splice(children.findIndex((node) => node === previousSibling) + 1, 0, ...removedNodes);
    ownChildren.set(target, children);
  }
  for (const element of new Set(swaps.map(({ target }) => target))) {
    ownChildren.get(element)?.forEach((child) => homes.set(child, element));
  }
}

/**
 * Moves as little as it can, since an element that moves loses the focus.
 * @param {Node | undefined} element
 */
function restore(element) {
  const children = element && ownChildren.get(element);
  if (!children) return;
  ownChildren.delete(element);
  for (const child of [...element.childNodes]) {
    if (homes.get(child) !== element) child.remove();
  }
  children.forEach((child, index) => {
    const there = element.childNodes[index] ?? null;
    if (there !== child) insertBefore.call(element, child, there);
    if (ownTexts.has(child)) nodeValue.set?.call(child, ownTexts.get(child));
    ownTexts.delete(child);
    homes.delete(child);
  });
}

/** A translator that is a script of the page calls what Yew calls. Its `<font>` gives it away. */
let isTranslating = false;

/**
 * A method of `Node`, which first restores the elements that it is about to change.
 * @param {Function} method
 */
function restoringFirst(method) {
  /**
   * @this {Node}
   * @param {any[]} parameters
   */
  return function (...parameters) {
    const [node] = parameters;
    if (!isTranslating && (this instanceof HTMLFontElement || node instanceof HTMLFontElement)) {
      isTranslating = true;
      queueMicrotask(() => (isTranslating = false));
    }
    if (isTranslating) return method.apply(this, parameters);
    const unseen = observer.takeRecords();
    if (unseen.length > 0) remember(unseen);
    restore(this);
    restore(homes.get(method === nodeValue.set ? this : node));
    ownTexts.delete(this);
    const result = method.apply(this, parameters);
    observer.takeRecords();
    return result;
  };
}

/** @param {Node} root What Yew draws in. */
export function surviveTranslation(root) {
  observer.observe(root, { subtree: true, childList: true, characterDataOldValue: true });
  Object.assign(Node.prototype, {
    appendChild: restoringFirst(appendChild),
    insertBefore: restoringFirst(insertBefore),
    removeChild: restoringFirst(removeChild),
  });
  const set = restoringFirst(/** @type {Function} */ (nodeValue.set));
  Object.defineProperty(Node.prototype, "nodeValue", { ...nodeValue, set });
}
