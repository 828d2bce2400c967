// A list that is reordered by drag, buttons or keyboard. A tied card shares the previous rank.
import { announceMessage, createElement, formatMessage } from "./dom.js";
import { startDrag } from "./drag.js";

const getLabel = (card) => card.querySelector(".card-label").textContent;
const getRank = (card) => Number(card.querySelector(".rank").textContent);
const isTied = (card) => Boolean(card?.classList.contains("tied"));

export class Ranking {
  // `labels` are the cards' contents in initial order. `ranks`, if given, is in that order too.
  constructor(labels, allowsTies, ranks) {
    this.allowsTies = allowsTies;
    this.cards = labels.map((label) => this.#createCard(label));
    this.list = createElement("ol", { class: "ranking" }, this.cards);
    if (ranks) this.#applyRanks(ranks);
    this.#updateRanks();
  }

  get ranks() {
    return this.cards.map(getRank);
  }

  #applyRanks(ranks) {
    const sortedIndexes = [...ranks.keys()].sort((a, b) => ranks[a] - ranks[b]);
    sortedIndexes.forEach((cardIndex, listIndex) => {
      const card = this.cards[cardIndex];
      card.classList.toggle("tied", ranks[cardIndex] === ranks[sortedIndexes[listIndex - 1]]);
      this.list.append(card);
    });
  }

  #createCard(content) {
    const handle = createElement("span", { class: "handle" }, createElement("span", { class: "rank" }));
    const label = createElement("span", { class: "card-label" }, content);
    const card = createElement("li", { class: "card", tabindex: 0 }, handle, label);
    const actions = [
      ["up", "↑", "ArrowUp", () => this.#moveCard(card, card.previousSibling)],
      ["down", "↓", "ArrowDown", () => this.#moveCard(card, card.nextSibling)],
      ["tie", "=", "=", () => this.#toggleTie(card)],
    ].slice(0, this.allowsTies ? 3 : 2);
    for (const [name, symbol, key, onclick] of actions) {
      const title = formatMessage(name, { word: label.textContent });
      const attributes = { type: "button", class: name, tabindex: -1, "aria-label": title, title, onclick };
      card.append(createElement("button", attributes, symbol));
      card.addEventListener("keydown", (event) => {
        if (event.key !== key) return;
        event.preventDefault();
        onclick();
      });
    }
    handle.addEventListener("pointerdown", (event) => this.#dragCard(card, event));
    // Touch and pen input on the label scroll the page.
    label.addEventListener("pointerdown", (event) => event.pointerType === "mouse" && this.#dragCard(card, event));
    return card;
  }

  // Moves `sibling` in the DOM, so that `card` keeps focus and pointer capture.
  #swapCards(card, sibling) {
    if (!isTied(card)) card.nextSibling?.classList.remove("tied");
    if (sibling === card.previousSibling) card.after(sibling);
    else card.before(sibling);
    // A card inserted inside a tie joins it, so that the tie is intact once the card has passed.
    card.classList.toggle("tied", isTied(card.nextSibling));
    this.#updateRanks();
  }

  #moveCard(card, sibling) {
    if (!sibling) return;
    this.#swapCards(card, sibling);
    card.scrollIntoView({ block: "nearest" });
    this.#notifyChange(card);
  }

  #toggleTie(card) {
    if (!card.previousSibling) return;
    card.classList.toggle("tied");
    this.#updateRanks();
    this.#notifyChange(card);
  }

  #dragCard(card, event) {
    if (event.button || this.list.querySelector(".dragged")) return;
    const initialRanks = this.ranks;
    startDrag(card, event, {
      onSwap: (sibling) => this.#swapCards(card, sibling),
      onEnd: (isCancelled) => {
        if (isCancelled) {
          this.#applyRanks(initialRanks);
          this.#updateRanks();
        }
        this.#notifyChange(card);
      },
    });
  }

  #updateRanks() {
    let rank = 0;
    for (const card of this.list.children) {
      card.querySelector(".rank").textContent = isTied(card) ? rank : ++rank;
      card.querySelector(".up").ariaDisabled = !card.previousSibling;
      card.querySelector(".down").ariaDisabled = !card.nextSibling;
      const tieButton = card.querySelector(".tie");
      if (tieButton) Object.assign(tieButton, { ariaPressed: isTied(card), ariaDisabled: !card.previousSibling });
    }
  }

  #notifyChange(card) {
    this.list.dispatchEvent(new Event("input", { bubbles: true }));
    const values = { word: getLabel(card), rank: getRank(card), total: Math.max(...this.ranks) };
    if (isTied(card)) values.other = getLabel(card.previousSibling);
    announceMessage(formatMessage(isTied(card) ? "tied" : "moved", values));
  }
}
