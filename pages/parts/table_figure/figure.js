// Streamlit calls the default export whenever the figure changes. Its labels arrive escaped.

const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }

const nameOf = (element) => element.closest("[data-name]").dataset.name
const placeOf = (cell) => [cell.parentElement.sectionRowIndex, cell.cellIndex - 1]
const cellAt = (table, [row, column]) => {
  const cell = table.tBodies[0].rows[row]?.cells[column + 1]
  return cell?.matches(".cell") ? cell : null
}

// Gives one cell of every matrix a class, and prints its value beside each title.
function highlight(root, place, className) {
  for (const old of root.querySelectorAll(`.${className}, .beside`)) {
    old.classList.remove(className, "beside")
  }
  for (const table of root.querySelectorAll(".matrices table")) {
    const cell = place && cellAt(table, place)
    const readout = table.parentElement.querySelector(".caption span")
    const read = cell ?? table.querySelector(".marked")
    if (readout) readout.textContent = read ? read.title || read.textContent : ""
    if (!cell) continue
    cell.classList.add(className)
    cell.parentElement.cells[0].classList.add("beside")
    table.tHead.rows[0].cells[cell.cellIndex].classList.add("beside")
  }
}

// A selector that will find the focused element again once the markup is replaced.
function selectorOfFocus(root) {
  const focused = root.getRootNode().activeElement
  if (!focused || !root.contains(focused)) return null
  if (focused.matches(".save")) return ".save"
  if (focused.matches("[data-open]")) {
    const name = focused.dataset.open || root.querySelector("[aria-pressed=true]").dataset.open
    return `[data-open="${CSS.escape(name)}"]`
  }
  const named = `[data-name="${CSS.escape(nameOf(focused))}"]`
  if (!focused.matches(".cell")) return named
  const [row, column] = placeOf(focused)
  return `${named} tbody tr:nth-child(${row + 1}) td:nth-child(${column + 2})`
}

function draw(root, { html, alt, pickable }) {
  const focus = selectorOfFocus(root)
  const fresh = document.createElement("div")
  Object.assign(fresh, { role: "figure", ariaLabel: alt, className: pickable ? "pickable" : "" })
  fresh.innerHTML = root.drawn = html
  fresh.querySelector("header").insertAdjacentHTML(
    "beforeend", '<button class="save" title="Save this figure as a picture">↓ PNG</button>')
  // Tab stops once in each matrix, and the arrow keys move within it.
  for (const table of fresh.querySelectorAll(".matrices table")) {
    table.role = "grid"
    const stop = table.querySelector(".marked") ?? table.querySelector(".cell")
    if (stop) stop.tabIndex = 0
  }
  if (pickable) for (const row of fresh.querySelectorAll(".bars tr")) row.tabIndex = 0
  update(root, fresh)
  const again = focus && (root.querySelector(focus) ?? root.querySelector("[data-open]"))
  if (again) moveFocus(again, { preventScroll: true })
}

// Changes only what differs. That is quicker, and a wide table stays where it was scrolled to.
function update(old, fresh) {
  if (old.isEqualNode(fresh)) return
  if (old instanceof Text || old.nodeName !== fresh.nodeName) return old.replaceWith(fresh)
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name)
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  }
  const [olds, children] = [[...old.childNodes], [...fresh.childNodes]]
  if (olds.length !== children.length) old.replaceChildren(...children)
  else olds.forEach((child, n) => update(child, children[n]))
}

function moveFocus(element, options) {
  if (element.matches(".cell")) {
    element.closest("table").querySelector("[tabindex]").removeAttribute("tabindex")
    element.tabIndex = 0
  }
  element.focus(options)
}

export default function ({ parentElement, data, setTriggerValue }) {
  const root = parentElement.querySelector("[role=figure]") ??
    parentElement.appendChild(document.createElement("div"))
  if (root.drawn !== data.html) draw(root, data)

  const activate = (target) => {
    const opener = target.closest("[data-open]")
    const picked = data.pickable && target.closest(".cell, .bars tr")
    if (target.closest(".save")) savePicture(root, data.alt)
    else if (opener) setTriggerValue("open", [opener.dataset.open])
    else if (picked) {
      const place = picked.matches(".cell") ? placeOf(picked) : []
      setTriggerValue("pick", [nameOf(picked), ...place])
    }
  }
  const point = ({ target }) =>
    highlight(root, target.matches(".cell") ? placeOf(target) : null, "pointed")
  const leave = () => highlight(root, null, "pointed")

  root.onclick = ({ target }) => {
    if (target.matches(".cell")) moveFocus(target)
    activate(target)
  }
  root.onpointerover = point
  root.onpointerleave = leave
  root.onkeyup = point
  root.onkeydown = (event) => {
    const { key, target } = event
    if (key === "Tab") return leave()
    if (key === "Escape" && root.querySelector("nav")) return setTriggerValue("open", [""])
    if (target.matches("button")) return
    if (key === "Enter" || key === " ") activate(target)
    else if (key in MOVES && target.matches(".cell")) {
      const next = cellAt(target.closest("table"), placeOf(target).map((n, i) => n + MOVES[key][i]))
      if (next) moveFocus(next)
    } else return
    event.preventDefault()
  }
}
