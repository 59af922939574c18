/** What keeps a board's text from being read in just one way. */

/** @type {import("../index.js").Phrases} */
export default {
  may_be_row: [
    "",
    "第 {line} 行的 {text} 可能是标题，也可能是布局的一部分，请改正或删去。",
    "第 {line} 行的 {text} 可能是標題，也可能是布局的一部分，請改正或刪去。",
  ],
  blank_may_be_lost: [
    "",
    "布局里没有空格：它可能是 {tile}，也可能在第 {line} 行的 {text} 里。空格请写成 0。",
    "布局裡沒有空格：它可能是 {tile}，也可能在第 {line} 行的 {text} 裡。空格請寫成 0。",
  ],
  size_line_differs: [
    "",
    "第 {line} 行写着 {text}，但布局有 {rows} 行 {cols} 列。",
    "第 {line} 行寫著 {text}，但布局有 {rows} 列 {cols} 欄。",
  ],
  two_empty_signs: [
    "",
    "{first} 和 {second} 都可能表示空格。空格请一律写成点，棋子请用字母。",
    "{first} 和 {second} 都可能表示空格。空格請一律寫成點，棋子請用字母。",
  ],
  no_empty_cell: [
    "",
    "布局里没有空格，棋子都动不了。空格请写成点。",
    "布局裡沒有空格，棋子都動不了。空格請寫成點。",
  ],
  stray_exit: [
    "",
    "第 {line} 行的 {text} 像是出口，请删去；出口若不在通常的位置，请加一行 goal: A 0 1。",
    "第 {line} 行的 {text} 像是出口，請刪去；出口若不在通常的位置，請加一行 goal: A 0 1。",
  ],

  // Lists of pieces.
  unnamed_list: [
    "",
    "这像是棋子列表，但没有说明各列的含义。请在第一行写上列名，如 x,y,width,height；若是方格，请加一行 goal: A 3 1。",
    "這像是棋子列表，但沒有說明各欄的含義。請在第一行寫上欄名，如 x,y,width,height；若是方格，請加一行 goal: A 3 1。",
  ],
  uneven_entry: [
    "",
    "这一行有 {cells} 项，但表头有 {width} 项。",
    "這一行有 {cells} 項，但表頭有 {width} 項。",
  ],
  field_twice: ["", "{field} 给了两次。", "{field} 給了兩次。"],
  no_piece_size: ["", "棋子需要宽和高，或者方向和长度。", "棋子需要寬和高，或者方向和長度。"],
  pieces_overlap: [
    "",
    "列表中第 {first} 个和第 {second} 个棋子重叠了。",
    "列表中第 {first} 個和第 {second} 個棋子重疊了。",
  ],
  pieces_off_board: [
    "",
    "无论从 0 还是从 1 数起，棋子都放不进 {rows} 行 {cols} 列的棋盘。请确认 x 是列，或在 JSON 中给出 rows 和 cols。",
    "無論從 0 還是從 1 數起，棋子都放不進 {rows} 列 {cols} 欄的棋盤。請確認 x 是欄，或在 JSON 中給出 rows 和 cols。",
  ],
  unknown_origin: [
    "",
    "从 0 数起和从 1 数起都放得下这些棋子，请改用方格来写。",
    "從 0 數起和從 1 數起都放得下這些棋子，請改用方格來寫。",
  ],
};
