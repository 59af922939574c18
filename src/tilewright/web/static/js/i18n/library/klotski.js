/** What is wrong with a Klotski board. */

/** @type {import("../index.js").Phrases} */
export default {
  no_rows: [
    "",
    "没有找到布局，请照 BAAC/BAAC/DEEF/DGHF/I..J 这样写。",
    "沒有找到布局，請照 BAAC/BAAC/DEEF/DGHF/I..J 這樣寫。",
  ],
  only_rules: ["", "只有规则，没有棋盘。", "只有規則，沒有棋盤。"],
  not_a_board: [
    "",
    "{text} 不是布局，请用 / 或换行分开各行。",
    "{text} 不是布局，請用 / 或換行分開各列。",
  ],
  unknown_level: ["", "没有叫 {name} 的关卡。", "沒有叫 {name} 的關卡。"],
  mistyped_level: [
    "",
    "没有叫 {name} 的关卡，是不是“{nearest}”？",
    "沒有叫 {name} 的關卡，是不是「{nearest}」？",
  ],
  no_level_or_board: [
    "",
    "没有叫 {name} 的关卡。如果这是布局：{fault}",
    "沒有叫 {name} 的關卡。如果這是布局：{fault}",
  ],
  no_blocks: ["", "棋盘上没有棋子。", "棋盤上沒有棋子。"],
  too_many_blocks: [
    "",
    "棋子有 {pieces} 枚，超过了 {limit} 枚的上限。",
    "棋子有 {pieces} 枚，超過了 {limit} 枚的上限。",
  ],
  too_many_rows: [
    "",
    "棋盘有 {rows} 行，超过了 {limit} 行的上限。",
    "棋盤有 {rows} 列，超過了 {limit} 列的上限。",
  ],
  row_too_long: [
    "",
    "第 {row} 行有 {cells} 格，超过了 {limit} 格的上限。",
    "第 {row} 列有 {cells} 格，超過了 {limit} 格的上限。",
  ],
  board_text_too_long: [
    "",
    "文本远远超过了 32 行 32 列的上限。",
    "文字遠遠超過了 32 列 32 欄的上限。",
  ],
  bad_label: [
    "",
    "第 {row} 行第 {col} 列的 {text} 不能用作棋子名。",
    "第 {row} 列第 {col} 欄的 {text} 不能用作棋子名。",
  ],
  label_too_long: [
    "",
    "第 {row} 行第 {col} 列的棋子名超过了 {limit} 个字符。",
    "第 {row} 列第 {col} 欄的棋子名超過了 {limit} 個字元。",
  ],
  lone_arrow: [
    "",
    "第 {row} 行第 {col} 列的箭头 {arrow} 缺少另一半。",
    "第 {row} 列第 {col} 欄的箭頭 {arrow} 缺少另一半。",
  ],
  too_many_cuts: [
    "",
    "这些格子的分法太多了，请给相邻的棋子起不同的名字。",
    "這些格子的分法太多了，請給相鄰的棋子起不同的名字。",
  ],
  joined_label_unknown: [
    "",
    "joined 里的 {label} 不在棋盘上。",
    "joined 裡的 {label} 不在棋盤上。",
  ],
  on_gate: ["", "棋子 {label} 没有终点，不能放在门上。", "棋子 {label} 沒有終點，不能放在門上。"],
  no_long_axis: [
    "",
    "第 {row} 行第 {col} 列的棋子 {label} 不是长条，不能沿轨道移动。",
    "第 {row} 列第 {col} 欄的棋子 {label} 不是長條，不能沿軌道移動。",
  ],
  no_red_car: [
    "",
    "Rush Hour 布局的第三行需要有一辆车，或用 A 标出要开出的车。",
    "Rush Hour 布局的第三列需要有一輛車，或用 A 標出要開出的車。",
  ],
  several_red_cars: [
    "",
    "{labels} 都可能是红车，请只用 X 标出要开出的那辆。",
    "{labels} 都可能是紅車，請只用 X 標出要開出的那輛。",
  ],
  no_goal: [
    "this board of {rows} rows and {cols} columns has no goal. Add a line such as “goal: A 3 1”: a piece, then the row and column, from 0, where its top left corner must end.",
    "这个 {rows} 行 {cols} 列的布局没有终点。请在末尾加上“goal: A 3 1”之类的说明：棋子名，以及它的左上角要到达的行和列（从 0 数起）。",
    "這個 {rows} 列 {cols} 欄的布局沒有終點。請在末尾加上「goal: A 3 1」之類的說明：棋子名，以及它的左上角要到達的列和欄（從 0 數起）。",
  ],
  gnome_goal: [
    "a piece made of * means GNOME's form, but the dots do not mark one place for it.",
    "用 * 画的棋子表示 GNOME 格式，但句点没有标出它的终点。",
    "用 * 畫的棋子表示 GNOME 格式，但句點沒有標出它的終點。",
  ],
  unreadable_goal: [
    "",
    "无法识别终点 {text}，请照“goal: A 3 1”这样写。",
    "無法辨識終點 {text}，請照「goal: A 3 1」這樣寫。",
  ],
  two_goals: ["", "{label} 有两个终点。", "{label} 有兩個終點。"],
  goal_on_wall: ["", "{label} 的终点在墙上。", "{label} 的終點在牆上。"],
  goal_outside: ["", "{label} 的终点在棋盘之外。", "{label} 的終點在棋盤之外。"],
  goals_overlap: ["", "{label} 和 {other} 的终点重叠了。", "{label} 和 {other} 的終點重疊了。"],
  goal_label_unknown: ["", "终点里的 {label} 不在棋盘上。", "終點裡的 {label} 不在棋盤上。"],
  goal_stranger: ["", "终点里的 {label} 不在棋盘上。", "終點裡的 {label} 不在棋盤上。"],
  goal_label_shared: [
    "",
    "有 {count} 枚棋子都叫 {label}，请给要到终点的那枚单独起名。",
    "有 {count} 枚棋子都叫 {label}，請給要到終點的那枚單獨起名。",
  ],
  goal_size: [
    "",
    "终点图是 {rows} 行 {cols} 列，棋盘却是 {board_rows} 行 {board_cols} 列。",
    "終點圖是 {rows} 列 {cols} 欄，棋盤卻是 {board_rows} 列 {board_cols} 欄。",
  ],
  goal_wall: ["", "棋盘的第 {row} 行第 {col} 列不是墙。", "棋盤的第 {row} 列第 {col} 欄不是牆。"],
  empty_goal: ["", "终点图里没有棋子。", "終點圖裡沒有棋子。"],
  goal_unlike_board: [
    "",
    "终点图里的棋子必须与棋盘上的同名、同形。",
    "終點圖裡的棋子必須與棋盤上的同名、同形。",
  ],
  ambiguous_goal: [
    "",
    "终点图有不止一种读法，请给每种形状单独起名。",
    "終點圖有不止一種讀法，請給每種形狀單獨起名。",
  ],
  ambiguous_board: [
    "",
    "这段文本有 {count} 种读法，请选用其中一种：{grids}",
    "這段文字有 {count} 種讀法，請選用其中一種：{grids}",
  ],
  not_board_object: ["", "JSON 布局需要有 rows。", "JSON 布局需要有 rows。"],
  not_rows: [
    "",
    "rows 必须列出棋盘的各行，而不是 {value}。",
    "rows 必須列出棋盤的各列，而不是 {value}。",
  ],
  not_row: [
    "",
    "第 {row} 行必须是文本，而不是 {value}。",
    "第 {row} 列必須是文字，而不是 {value}。",
  ],
  not_labels: [
    "",
    "joined 必须是棋子名，而不是 {value}。",
    "joined 必須是棋子名，而不是 {value}。",
  ],
  name_not_text: ["", "name 必须是文本，而不是 {value}。", "name 必須是文字，而不是 {value}。"],
  not_goal: ["", "无法识别终点 {value}。", "無法辨識終點 {value}。"],
  not_cell: ["", "位置要写成 [行, 列]，而不是 {value}。", "位置要寫成 [列, 欄]，而不是 {value}。"],
  wall_outside: ["", "有墙或门在棋盘之外。", "有牆或門在棋盤之外。"],
  cells_not_free: ["", "棋子 {label} 必须放在空位上。", "棋子 {label} 必須放在空位上。"],
  populations_too_large: [
    "this board is too large to evolve in the server's memory.",
    "这个布局太大，服务器的内存不够。",
    "這個布局太大，伺服器的記憶體不夠。",
  ],
};
