/** The sliding puzzle. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  shuffle: ["Shuffle", "打乱方式", "打亂方式"],
  "shuffle.walk": ["Short walk", "随机走几步", "隨機走幾步"],
  "shuffle.cycles": ["Three-cycles", "三块轮换", "三塊輪換"],
  "shuffle.uniform": ["Random", "完全随机", "完全隨機"],
  "shuffle.go": ["Shuffle", "打乱", "打亂"],
  "sliding.board": [
    "Sliding puzzle. The arrow keys slide a tile into the gap.",
    "滑块拼图。用方向键把方块推入空格。",
    "滑塊拼圖。用方向鍵把方塊推入空格。",
  ],
  "sliding.tile": ["Tile {tile}", "{tile} 号方块", "{tile} 號方塊"],
  "sliding.blank": ["The gap", "空格", "空格"],
  "sliding.move": ["Slide {tile} {way}.", "把 {tile} 号向{way}推。", "把 {tile} 號向{way}推。"],
  "sliding.help": [
    "Tap a tile in line with the gap, swipe, or use the arrow keys. H gives a hint, N shows numbers and P peeks.",
    "点击与空格在同一直线上的方块，也可以滑动或用方向键。按 H 提示，N 显示数字，P 看原图。",
    "點選與空格在同一直線上的方塊，也可以滑動或用方向鍵。按 H 提示，N 顯示數字，P 看原圖。",
  ],
  "sliding.notation": [
    "Copy this position, or paste another: rows of numbers, with 0 or a dot for the gap.",
    "复制当前局面，或粘贴别的布局：逐行写数字，空格写 0 或句点。",
    "複製目前局面，或貼上別的布局：由上而下寫出數字，空格寫 0 或句點。",
  ],
  "sliding.unsolvable": [
    "This board has no solution. Swapping tiles {a} and {b} would give it one.",
    "这个布局无解。把 {a} 号和 {b} 号对调就有解了。",
    "這個布局無解。把 {a} 號和 {b} 號對調就有解了。",
  ],
  "sliding.ownNotation": [
    "This site reads rows of equal length that hold each number once, with 0 or a dot for the gap.",
    "本站只能读等长的几行数字，每个数字出现一次，空格写 0 或句点。",
    "本站只能讀等長的幾列數字，每個數字出現一次，空格寫 0 或句點。",
  ],
  "shuffle.easy": ["Easy", "简单", "簡單"],
  "shuffle.middling": ["Middling", "中等", "中等"],
  "shuffle.hard": ["Hard", "困难", "困難"],
  "shuffle.graded": [
    "The shortest solution will have {least} to {most} moves.",
    "最短解法为 {least} 到 {most} 步。",
    "最短解法為 {least} 到 {most} 步。",
  ],
  "shuffle.byChance": ["How hard it is will be left to chance.", "难度随机。", "難度隨機。"],
  "shuffle.ungraded": [
    "Easy, middling and hard are for boards of up to {n} cells.",
    "{n} 格以内的棋盘才能指定难度。",
    "{n} 格以內的棋盤才能指定難度。",
  ],
};
