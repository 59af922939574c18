/** Watching the genetic search. */

/** @satisfies {import("./index.js").Phrases} */
export default {
  "evolve.lead": [
    "Watch a solution evolve.",
    "看遗传算法一代代找出解法。",
    "看基因演算法一代代找出解法。",
  ],
  "evolve.go": ["Evolve", "开始进化", "開始演化"],
  "evolve.running": ["Evolving…", "进化中…", "演化中…"],
  "evolve.generation": ["Generation", "代数", "世代"],
  "evolve.diversity": ["Diversity", "多样性", "多樣性"],
  "evolve.length": ["Evolved", "当前最佳", "目前最佳"],
  "evolve.optimum": ["Optimum", "最优解", "最佳解"],
  "evolve.fitness": ["Fitness", "适应度", "適應度"],
  "evolve.mean": ["Mean", "平均", "平均"],
  "evolve.evolved": ["Best so far", "进化出的走法", "演化出的走法"],
  "evolve.exact": ["Exact optimum", "精确最优解", "精確最佳解"],
  "evolve.replay": ["Replay: {title}", "回放：{title}", "重播：{title}"],
  "evolve.settings": ["Settings", "设置", "設定"],
  "evolve.level": ["Level", "关卡", "關卡"],
  "evolve.preset": ["Algorithm", "算法", "演算法"],
  "evolve.refined": ["Refined", "改进版", "改良版"],
  "evolve.textbook": ["Textbook", "教科书版", "教科書版"],
  "evolve.found": [
    "Evolved a solution of {n} move.|Evolved a solution of {n} moves.",
    "进化出了 {n} 步的解法。",
    "演化出了 {n} 步的解法。",
  ],
  "evolve.none": [
    "No solution evolved this time.",
    "这一次没有进化出解法。",
    "這一次沒有演化出解法。",
  ],
  "evolve.help": [
    "Each chromosome is a sequence of moves. The fitter ones breed and mutate, and the board shows where the best one ends.",
    "每条染色体是一串走法。适应度高的交叉、变异，产生下一代；棋盘显示的是最佳走法的终局。",
    "每條染色體是一串走法。適應度高的交配、突變，產生下一代；棋盤顯示的是最佳走法的終局。",
  ],
  "evolve.unsolved": ["not a solution yet", "还不是解法", "還不是解法"],
  "evolve.stopped": [
    "Stopped, with the best solution so far.",
    "已停止，保留了目前最好的解法。",
    "已停止，保留了目前最好的解法。",
  ],
  "evolve.stoppedEarly": [
    "Stopped before any solution had evolved.",
    "已停止，还没有进化出解法。",
    "已停止，還沒有演化出解法。",
  ],
  "evolve.best": ["Best fitness", "最高适应度", "最高適應度"],
};
