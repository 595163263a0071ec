for (const button of document.querySelectorAll("button[data-done]")) {
  button.hidden = false;
  button.addEventListener("click", async () => {
    const command = button.previousElementSibling;
    getSelection().selectAllChildren(command); // left to copy by hand where the clipboard is refused
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = button.dataset.done;
  });
}

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const filter = document.getElementById("filter");
if (filter) {
  filter.hidden = false;
  filter.addEventListener("input", () => {
    const words = folded(filter.value).split(/\s+/);
    const cards = [...document.querySelectorAll("article")];
    for (const card of cards) {
      const text = folded(card.textContent);
      card.hidden = !words.every((word) => text.includes(word));
    }
    document.getElementById("no-match").hidden = cards.some((card) => !card.hidden);

    const more = document.getElementById("more");
    if (more) {
      more.open = filter.value.trim() !== "";
      more.firstElementChild.hidden = more.open;
    }
  });
}
