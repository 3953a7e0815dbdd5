const TOTAL =
  /^(?:(?:sub|grand )?totals?|sum|count|average|mean|[合总總小共][计計]|[总總]?人[数數]|平均[分值]?|最[高低]分|共)[\s\d:：()（）人名位]*(?:students?)?$/i;
const SIGNATURE =
  /[签簽][名字章]|[制製填]表|[审審]核|\b(?:signature|signed)\b|^\D+[:：]|^[\d\s_]*年[\d\s_]*月[\d\s_]*日$/i;

/** Whether a line of a list that a person made is a total or a place to sign, and no student. */
export function isFooter(cells: readonly string[], id: string | undefined, name: string): boolean {
  const label = (cells.find(Boolean) ?? "").replace(/(?<=\p{sc=Han})\s+(?=\p{sc=Han})/gu, "");
  if (SIGNATURE.test(label))
    return !/^[\w.@+-]+$/.test(id ?? "") || !/\p{L}/u.test(name) || cells.find(Boolean) === name;
  // Sum is a name too, and `count` a username.
  const isLabel = cells.find(Boolean) === name && !/^(sum|count|mean)$/i.test(name);
  return (
    TOTAL.test(label) && (id === undefined || isLabel || !/\p{L}/u.test(name.replace(/[人名位]$|students?$/i, "")))
  );
}
