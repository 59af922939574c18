/** Klotski and its levels. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "klotski.board": [
    "Klotski. Tab chooses a piece, and the arrow keys move it.",
    "华容道。用 Tab 键选棋子，用方向键移动。",
    "華容道。用 Tab 鍵選棋子，用方向鍵移動。",
  ],
  "klotski.move": ["Move {name} {ways}.", "{name}：{ways}。", "{name}：{ways}。"],
  "klotski.exit": ["Exit", "出口", "出口"],
  "klotski.custom": ["Your own board", "自定义布局", "自訂布局"],
  "klotski.next": ["Next level", "下一关", "下一關"],
  "klotski.help": [
    "Bring the red piece to the exit, or to its marked place. Drag a piece as far as it goes, round corners too: that is one move. With keys, Tab chooses a piece and the arrows move it.",
    "把红色棋子移到出口或标出的位置。同一枚棋子连续移动，拐弯也只算一步。用键盘时，Tab 选棋子，方向键移动。",
    "把紅色棋子移到出口或標出的位置。同一枚棋子連續移動，轉彎也只算一步。用鍵盤時，Tab 選棋子，方向鍵移動。",
  ],
  "klotski.notation": [
    "Copy this position, or paste another: a letter for each piece and a dot for an empty cell. A level's name works too.",
    "复制当前局面，或粘贴别的布局：每枚棋子用一个字母或汉字，空位写句点。也可以直接写关卡名。",
    "複製目前局面，或貼上別的布局：每枚棋子用一個字母或漢字，空位寫句點。也可以直接寫關卡名稱。",
  ],
  "difficulty.easy": ["Easy", "入门", "入門"],
  "difficulty.medium": ["Medium", "进阶", "進階"],
  "difficulty.hard": ["Hard", "困难", "困難"],
  "difficulty.expert": ["Expert", "大师", "大師"],
  "difficulty.impossible": ["Impossible", "死局", "死局"],
  "levels.title": ["Choose a level", "选择关卡", "選擇關卡"],
  "levels.lead": [
    "{done} of {total} solved. Par is the fewest moves possible.",
    "共 {total} 关，已过 {done} 关。以最少步数过关可得三颗星。",
    "共 {total} 關，已過 {done} 關。以最少步數過關可得三顆星。",
  ],
  "levels.par": ["Par {n}", "最少 {n} 步", "最少 {n} 步"],
  "levels.noPar": ["No solution", "无解", "無解"],
  "klotski.whichReading": ["Which board is it?", "是哪一个布局？", "是哪一個布局？"],
  "klotski.ambiguous": [
    "That text can be read in more than one way.",
    "这段文本有不止一种读法。",
    "這段文字有不只一種讀法。",
  ],
  "klotski.reading": ["Reading {n}", "读法 {n}", "讀法 {n}"],
  "klotski.rush": ["Rush Hour", "塞车时间", "塞車時間"],
  "klotski.upcoming": ["Next levels", "后续关卡", "後續關卡"],
  "klotski.gates": [
    "A barred cell is a gate: only a piece with a goal may cross it.",
    "画着栅栏的格子是闸门，只有带终点的棋子才能通过。",
    "畫著柵欄的格子是閘門，只有帶終點的棋子才能通過。",
  ],
  "klotski.helpCars": [
    "Drive the red car to the exit. A car goes only forwards and backwards, and any distance is one move. With keys, Tab chooses a car and the arrows move it.",
    "把红色小车开到出口。车只能前进或后退，不论多远都算一步。用键盘时，Tab 选车，方向键移动。",
    "把紅色小車開到出口。車只能前進或後退，不論多遠都算一步。用鍵盤時，Tab 選車，方向鍵移動。",
  ],
  "levels.helped": ["✓ With help", "✓ 借助提示过关", "✓ 藉助提示過關"],
  "klotski.ownNotation": [
    "This site reads a level's name, a 6 × 6 Rush Hour board in capitals, or a grid with a letter for each piece, dots for empty cells and a line such as “goal: A 3 1”. If the pieces are cars, add a line “rails” too.",
    "本站只能读关卡名、用大写字母写的 6 × 6 塞车布局，或每枚棋子各用一个字母、空位写句点的方格，再加一行终点，如“goal: A 3 1”。如果棋子是汽车，请再加一行“rails”。",
    "本站只能讀關卡名、用大寫字母寫的 6 × 6 塞車布局，或每枚棋子各用一個字母、空位寫句點的方格，再加一行終點，如「goal: A 3 1」。如果棋子是汽車，請再加一行「rails」。",
  ],
};
