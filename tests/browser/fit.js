// Lists all that does not fit on a table's screen.
() => {
  const faults = [];
  const inSight = (element) => element.checkVisibility() && !element.closest(".unseen") && element.getBoundingClientRect().width > 1;
  const all = (selector) => [...document.querySelectorAll(selector)].filter(inSight);
  const box = (element) => element.getBoundingClientRect();
  const name = (element) => `${element.getAttribute("class") ?? element.tagName} ${element.dataset.id ?? element.textContent.slice(0, 24)}`;
  const overlap = (one, other) =>
    Math.min(one.right, other.right) - Math.max(one.left, other.left) > 1 && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1;

  const root = document.documentElement;
  if (root.scrollHeight > innerHeight + 1 || root.scrollWidth > innerWidth + 1) faults.push(`scrolls: ${root.scrollWidth} × ${root.scrollHeight}`);
  const parts = all(".table :is(.cell, .pool-die, .card, .decision button, .coach button, .banner button, .top button)");
  for (const part of parts) {
    const { left, top, right, bottom, x, y, width, height } = box(part);
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1) faults.push(`out of sight: ${name(part)}`);
    const onTop = document.elementFromPoint(x + width / 2, y + height - 4);
    if (!part.contains(onTop) && !onTop?.closest(".bubble")) faults.push(`covered: ${name(part)} by ${onTop && name(onTop)}`);
  }
  for (const part of all(".table :is(.cell, button)")) {
    const least = part.matches(".pool-die, .card") ? 32 : 40;
    const { width, height } = box(part);
    if (Math.min(width, height) < least - 0.01) faults.push(`small: ${name(part)} is ${width} × ${height}`);
  }
  for (const element of all(".table *")) {
    if (![...element.childNodes].some((node) => node.data?.trim()) || element.closest("header")?.clientWidth === 1) continue;
    const matrix = element.getScreenCTM?.();
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * (matrix ? Math.hypot(matrix.a, matrix.b) : 1);
    if (size < 10.95) faults.push(`small text: ${name(element)} is ${size.toFixed(1)}`);
  }
  for (const part of all(".table :is(.absence, .player, .decision, .decision button, .coach > p, .about)")) {
    const spills = part.scrollWidth > part.clientWidth + 1 || (part.matches(".decision, .coach > p") && part.scrollHeight > part.clientHeight + 1);
    if (spills && !part.querySelector(".corner")) faults.push(`cut: ${name(part)}`);
  }
  for (const words of all(".table :is(.name, .card-title)")) {
    const range = document.createRange();
    range.selectNodeContents(words);
    if (box(range).width > box(words).width + 0.1) faults.push(`cut: ${name(words)}`);
  }
  const maze = box(document.querySelector(".frame"));
  for (const note of all(".banner, .toast p, .about, .decision, .coach > p")) if (overlap(box(note), maze)) faults.push(`over the maze: ${name(note)}`);
  return [...new Set(faults)];
};
