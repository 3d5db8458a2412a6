// Saves a figure as a PNG for slides, by painting each of its boxes and labels where it lies.

const PIXELS = 3 // for each of the page's
const MARGIN = 12

function savePicture(root, name) {
  const frame = root.getBoundingClientRect()
  const right = Math.max(...[...root.querySelectorAll("table")].map(
    (table) => table.getBoundingClientRect().right), frame.right)
  const canvas = document.createElement("canvas")
  canvas.width = (right - frame.left + 2 * MARGIN) * PIXELS
  canvas.height = (frame.height + 2 * MARGIN) * PIXELS
  const pen = canvas.getContext("2d")
  pen.fillStyle = getComputedStyle(root).getPropertyValue("--st-background-color")
  pen.fillRect(0, 0, canvas.width, canvas.height)
  pen.scale(PIXELS, PIXELS)
  pen.translate(MARGIN - frame.left, MARGIN - frame.top)
  paint(pen, root)
  for (const cell of root.querySelectorAll(".marked")) {
    const { x, y, width, height } = cell.getBoundingClientRect()
    Object.assign(pen, { strokeStyle: getComputedStyle(cell).outlineColor, lineWidth: 3 })
    pen.strokeRect(x, y, width, height)
  }
  const link = document.createElement("a")
  Object.assign(link, { href: canvas.toDataURL("image/png"), download: `${name}.png` }).click()
}

function paint(pen, element) {
  const style = getComputedStyle(element)
  if (style.opacity === "0" || element.matches(".save, nav [aria-pressed=false]")) return
  const { x, y, width, height } = element.getBoundingClientRect()
  pen.fillStyle = style.backgroundColor
  pen.fillRect(x, y, width, height)
  for (const child of element.childNodes) {
    if (child instanceof Text) write(pen, child, style)
    else paint(pen, child)
  }
}

// Word by word, since a title may run over several lines.
function write(pen, text, style) {
  const font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`
  Object.assign(pen, { font, fillStyle: style.color, textAlign: "center", textBaseline: "middle" })
  for (const word of text.data.matchAll(/[^\s-]+-?|-/g)) {
    const range = new Range()
    range.setStart(text, word.index)
    range.setEnd(text, word.index + word[0].length)
    const { x, y, width, height } = range.getBoundingClientRect()
    pen.save()
    pen.translate(x + width / 2, y + height / 2)
    if (style.writingMode === "vertical-rl") pen.rotate(-Math.PI / 2)
    pen.fillText(word[0], 0, 0)
    pen.restore()
  }
}
