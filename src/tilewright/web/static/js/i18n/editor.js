/** Klotski's editor. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "editor.title": ["Make a board", "自己摆一局", "自己擺一局"],
  "editor.lead": [
    "It is solved as you build it.",
    "一边摆，一边算出最少步数。",
    "一邊擺，一邊算出最少步數。",
  ],
  "editor.tool": ["Tool", "工具", "工具"],
  "editor.large": ["Large", "大块", "大塊"],
  "editor.tall": ["Tall", "竖块", "直塊"],
  "editor.wide": ["Wide", "横块", "橫塊"],
  "editor.small": ["Small", "小块", "小塊"],
  "editor.wall": ["Wall", "墙", "牆"],
  "editor.fuse": ["Join", "合并", "合併"],
  "editor.goal": ["Goal", "终点", "終點"],
  "editor.helpPlace": [
    "Tap an empty cell to add, tap a piece to remove it, and drag to move it.",
    "点空位放入，点棋子拿走，拖动可以换位置。",
    "點空位放入，點棋子拿走，拖曳可以換位置。",
  ],
  "editor.helpFuse": [
    "Tap two pieces that touch, to make one of any shape.",
    "依次点两枚相邻的棋子，合成任意形状。",
    "依序點兩枚相鄰的棋子，合成任意形狀。",
  ],
  "editor.helpGoal": [
    "Tap a piece, then any cell of the place that it must reach.",
    "先点一枚棋子，再点它要到达的位置中的任意一格。",
    "先點一枚棋子，再點它要到達的位置中的任意一格。",
  ],
  "editor.board": ["Board", "棋盘", "棋盤"],
  "editor.keys": [
    "The board. The arrow keys move the cursor, and Enter uses the tool.",
    "棋盘。方向键移动光标，回车使用当前工具。",
    "棋盤。方向鍵移動游標，Enter 使用目前的工具。",
  ],
  "editor.piece": [
    "A piece of {rows} by {cols}",
    "{rows} 行 {cols} 列的棋子",
    "{rows} 列 {cols} 欄的棋子",
  ],
  "editor.empty": ["No piece", "没有棋子", "沒有棋子"],
  "editor.clear": ["Clear the board", "清空棋盘", "清空棋盤"],
  "editor.play": ["Play it", "开始玩", "開始玩"],
  "editor.noGoal": [
    "Add a large piece, or give a piece a goal.",
    "请放一枚大块，或给某枚棋子指定终点。",
    "請放一枚大塊，或替某枚棋子指定終點。",
  ],
  "editor.solved": [
    "This board is solved already.",
    "棋子已经在终点上了。",
    "棋子已經在終點上了。",
  ],
  "editor.solvable": [
    "Solvable in {n} move.|Solvable in {n} moves.",
    "有解，最少 {n} 步。",
    "有解，最少 {n} 步。",
  ],
  "editor.goalOnWall": [
    "A wall stands on the dashed goal. Remove the wall, or set another goal.",
    "虚线标出的终点上有墙。请拿走墙，或另选终点。",
    "虛線標出的終點上有牆。請拿走牆，或另選終點。",
  ],
  "editor.goalOutside": [
    "The goal lies partly off the board. Set another goal.",
    "终点有一部分在棋盘之外，请另选终点。",
    "終點有一部分在棋盤之外，請另選終點。",
  ],
  "editor.cannotAim": [
    "The piece does not fit there.",
    "这枚棋子放不进那个位置。",
    "這枚棋子放不進那個位置。",
  ],
  "editor.cannotFuse": [
    "Only two pieces that touch can be joined.",
    "只能合并两枚相邻的棋子。",
    "只能合併兩枚相鄰的棋子。",
  ],
  "editor.solvableAtMost": [
    "Solvable in {n} moves, or fewer.",
    "有解，不超过 {n} 步。",
    "有解，不超過 {n} 步。",
  ],
  "editor.rails": ["Cars on rails", "只能直行的汽车", "只能直行的汽車"],
  "editor.use": ["Edit this board", "编辑这个布局", "編輯這個布局"],
  "editor.beyond": [
    "The editor takes boards of up to {max} × {max} cells, where each goal is for one piece. Paste this one under Play.",
    "编辑器只支持 {max} × {max} 以内、每个终点只属于一枚棋子的布局。这个布局请到游戏页粘贴。",
    "編輯器只支援 {max} × {max} 以內、每個終點只屬於一枚棋子的布局。這個布局請到遊戲頁貼上。",
  ],
};
