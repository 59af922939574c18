/** Restoring a cardboard jigsaw from photographs. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "cardboard.summary": [
    "{count} pieces in {n} photograph|{count} pieces in {n} photographs",
    "{n} 张照片，共 {count} 块",
    "{n} 張照片，共 {count} 片",
  ],
  "cardboard.ready": [
    "The pieces that were found are outlined in white.",
    "找到的碎片已用白线圈出。",
    "找到的碎片已用白線圈出。",
  ],
  "cardboard.unread": [
    "They are outlined in red.",
    "这些地方已用红线圈出。",
    "這些地方已用紅線圈出。",
  ],
  "cardboard.photograph": ["The pieces on the table", "桌上的碎片", "桌上的碎片"],
  "cardboard.previousPhotograph": ["Previous photograph", "上一张照片", "上一張照片"],
  "cardboard.nextPhotograph": ["Next photograph", "下一张照片", "下一張照片"],
  "cardboard.previous": ["Previous piece", "上一块", "上一片"],
  "cardboard.next": ["Next piece", "下一块", "下一片"],
  "cardboard.begin": [
    "Begin, or tap any piece.",
    "从头开始，或点任意一块。",
    "從頭開始，或點任意一片。",
  ],
  "cardboard.place": [
    "Row {row}, column {col}",
    "第 {row} 行，第 {col} 列",
    "第 {row} 列，第 {col} 欄",
  ],
  "cardboard.step": [
    "Row {row}, column {col} ({step} of {count})",
    "第 {row} 行，第 {col} 列（{step}/{count}）",
    "第 {row} 列，第 {col} 欄（{step}/{count}）",
  ],
  "cardboard.referenceHelp": [
    "The puzzle is turned the way up that it is here.",
    "拼图会转到与这张参考图相同的方向。",
    "拼圖會轉到與這張參考圖相同的方向。",
  ],
  "restore.find": ["Find", "查找", "尋找"],
  "restore.findHelp": [
    "Tap a piece in either picture. The arrow points to its top.",
    "在任一张图里点一块，箭头指向它的上方。",
    "在任一張圖裡點一片，箭頭指向它的上方。",
  ],
};
