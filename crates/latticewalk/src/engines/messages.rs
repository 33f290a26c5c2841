//! What the engines say: how each would solve a problem, why it declines, and why it stops.

crate::messages! {
    no_engine_lists_paths(one, other) "no engine can list these paths: {one}, and {other}"
        => "没有引擎能列出这些路径：{one}，而且{other}";
    only_for_teams() "it is for teams"
        => "它只用于多个行走者";
    lists_no_paths() "it does not list paths"
        => "它不能列出路径";
    search_too_long(needs) "the search would take about {needs}"
        => "搜索大约需要 {needs}";
}
