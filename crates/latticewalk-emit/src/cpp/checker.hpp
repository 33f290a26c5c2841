// Replays the contestant's path, and compares its value with that of the jury's.

enum Verdict { ACCEPTED, WRONG_ANSWER, BAD_FORMAT, FAILED };
typedef std::pair<Verdict, std::string> Ruling;

// Takes the first listed move that leads there.
inline bool step(Cell from, Cell to) {
    for (const Move& move : moves_from(from)) {
        Number longest = std::min(move.high, std::max(move.low, Number(0)) + horizon(from, to));
        for (Number length = 1; length <= longest; length++) {
            Cell cell = shifted(from, move.unit, length);
            if (!is_open(cell)) break;
            if (cell == to && length >= move.low) {
                taken.push_back({Cell(move.unit.first * length, move.unit.second * length), move.unit});
                return true;
            }
        }
    }
    return false;
}

// Says what is wrong with the path, or else sets the claim's value.
inline std::string replay_cells(Claim& claim) {
    std::set<Cell> seen;
    Number run = 0;
    taken.clear();
    reset_measures();
    for (size_t index = 0; index < claim.path.size(); index++) {
        Cell cell = claim.path[index], before = claim.path[index ? index - 1 : 0], heading = direction(last_offset());
        auto at = [&](const char* fault) { return "(" + show(cell.first) + "," + show(cell.second) + ") " + fault; };
        if (!is_open(cell)) return at("is closed or off the board");
        if (index == 0 && !is_start(cell)) return at("is not a start");
        if (index > 0 && !step(before, cell)) return at("is not one move from the cell before");
        if (NO_REVISIT && !seen.insert(cell).second) return at("is visited twice");
        previous_value = value_at(before);
        turn = index > 1 && direction(last_offset()) != heading;
        if (turn && run < run_lengths().first) return at("is reached by turning too early");
        run = turn ? 1 : run + (index > 0);
        if (run > run_lengths().second) return at("makes a straight run too long");
        if (index > 0 || !SKIP_START) measure(cell);
        if ((index > 0 && !allowed(cell)) || !always(cell)) return at("is reached against a rule");
        if (index + 1 < claim.path.size()) continue;
        if (!is_goal(cell)) return at("is not a goal");
        if (index > 0 && run < run_lengths().first) return at("ends a straight run too early");
        if (!required(cell)) return "the whole path breaks a rule";
        claim.value = objective(cell);
    }
    return "";
}

// Bare moves are taken from the start where they are valid and worth most.
inline std::string replay(Claim& claim) {
    if (!claim.path.empty()) return replay_cells(claim);
    std::string fault = "there is no start";
    Claim attempt = claim;
    for (Cell start : starts()) {
        attempt.path = {start};
        for (Cell move : claim.moves) attempt.path.push_back(shifted(attempt.path.back(), move, 1));
        fault = replay_cells(attempt);
        if (fault.empty() && (claim.path.empty() || (attempt.value > claim.value) == MAXIMISE)) claim = attempt;
    }
    return claim.path.empty() ? fault : "";
}

// Which of the texts for "no answer" comes next, or -1.
inline int read_refusal(Output& output) {
    size_t start = output.at;
    for (int kind = 0; kind < 3; kind++) {
        if (read_no_path(output, kind)) return kind;
        output.at = start;
    }
    return -1;
}

inline Ruling judge_case(Output& output, Output& jury) {
    need(read_between(jury), "the jury's answer cannot be read");
    if (!read_between(output)) return {BAD_FORMAT, "expected the text between cases"};
    size_t jury_start = jury.at, start = output.at;
    Claim right, claim;
    if (!read_answer(jury, right) || !replay(right).empty()) {
        jury.at = jury_start;
        int kind = read_refusal(jury);
        need(kind >= 0, "the jury's answer is not valid");
        if (read_refusal(output) == kind) return {ACCEPTED, ""};
        return {WRONG_ANSWER, "there is no path to print"};
    }
    if (!read_answer(output, claim)) {
        output.at = start;
        if (read_refusal(output) >= 0) return {WRONG_ANSWER, "there is a path"};
        return {BAD_FORMAT, "the output is not written as stated"};
    }
    std::string fault = replay(claim);
    if (!fault.empty()) return {WRONG_ANSWER, fault};
    need(claim.value == right.value || (claim.value > right.value) != MAXIMISE, "the path is better than the jury's");
    if (claim.value != right.value)
        return {WRONG_ANSWER, "the path is worth " + show(claim.value) + ", not " + show(right.value)};
    if (claim.fixed != right.fixed || claim.lengths != lengths(claim)) return {WRONG_ANSWER, "a number is wrong"};
    return {ACCEPTED, ""};
}

inline Ruling judge(const std::string& input_text, const std::string& output_text, const std::string& jury_text) {
    Output output, jury;
    std::remove_copy(input_text.begin(), input_text.end(), std::back_inserter(input.bytes), '\r');
    output.bytes = output_text;
    jury.bytes = jury_text;
    output.take("\xef\xbb\xbf");
    try {
        while (read_case()) {
            output.skip();
            jury.skip();
            Ruling ruling = judge_case(output, jury);
            if (ruling.first != ACCEPTED) return {ruling.first, "case " + show(case_number) + ": " + ruling.second};
        }
    } catch (const Fault& fault) {
        return {FAILED, fault.message};
    }
    output.skip();
    return output.ended() ? Ruling(ACCEPTED, "the output is right") : Ruling(BAD_FORMAT, "the output goes on after its end");
}
