// Moves, the state of a walk, and a reader of outputs that is lenient about white space.

typedef std::vector<Cell> Path;

// A single step has the lengths 1 to 1.
struct Move {
    Cell unit;
    Number low, high;
};
typedef std::vector<Move> Moves;

struct Step {
    Cell offset, unit;
};

extern const bool wraps_rows, wraps_columns;
std::vector<Step> taken;
Number previous_value, turn;

inline Cell last_offset() { return taken.empty() ? Cell(0, 0) : taken.back().offset; }

inline Cell direction(Cell offset) {
    Number common = std::max(divisor(offset.first, offset.second), Number(1));
    return Cell(offset.first / common, offset.second / common);
}

inline Cell shifted(Cell cell, Cell unit, Number length) {
    cell = upright(Cell(cell.first + unit.first * length, cell.second + unit.second * length));
    if (wraps_rows) cell.first = residue(cell.first - origin, upright(size).first) + origin;
    if (wraps_columns) cell.second = residue(cell.second - origin, upright(size).second) + origin;
    return upright(cell);
}

// A line from one cell that has not met the other within this many steps never will.
inline Number horizon(Cell from, Cell to) {
    if (wraps_rows && wraps_columns) return size.first / divisor(size.first, size.second) * size.second;
    Number distance = magnitude(to.first - from.first) + magnitude(to.second - from.second);
    return wraps_rows || wraps_columns ? distance + size.first + size.second : distance + 1;
}

inline Path rectangle(Number low, Number high, Number second_low, Number second_high) {
    Path cells;
    for (Number a = low; a <= high; a++)
        for (Number b = second_low; b <= second_high; b++) cells.push_back(Cell(a, b));
    return cells;
}

// One entry of a list of moves.
struct Entry {
    Path units;
    Number low, high;
};

inline Moves expanded(const std::vector<Entry>& entries) {
    Moves moves;
    for (const Entry& entry : entries)
        for (Cell unit : entry.units) moves.push_back({unit, std::max(entry.low, Number(1)), entry.high});
    return moves;
}

inline bool attacks(Cell piece, const Path& units, Number reach, Cell cell) {
    reach = std::min(reach, horizon(piece, cell));
    for (Cell unit : units)
        for (Number length = 0; length <= reach; length++)
            if (shifted(piece, unit, length) == cell) return true;
    return false;
}

inline Cell last_cell() { return xy ? cell_at(0, size.first - 1) : cell_at(size.first - 1, size.second - 1); }

inline Path cells_where(bool (*test)(Cell)) {
    Path cells;
    count_cells([&](Cell cell) { return test(cell) && (cells.push_back(cell), true); });
    return cells;
}

inline bool matches(const Step& step, const Moves& moves) {
    for (const Move& move : moves) {
        Number length = divisor(step.offset.first, step.offset.second) /
                        std::max(divisor(move.unit.first, move.unit.second), Number(1));
        bool multiple = step.offset == Cell(move.unit.first * length, move.unit.second * length);
        if ((multiple && between(length, move.low, move.high)) || (move.high == 1 && step.unit == move.unit))
            return true;
    }
    return false;
}

inline bool ends_with(const std::vector<Moves>& pattern) {
    if (taken.size() < pattern.size()) return false;
    for (size_t index = 0; index < pattern.size(); index++)
        if (!matches(taken[taken.size() - pattern.size() + index], pattern[index])) return false;
    return true;
}

inline bool reverses() {
    if (taken.size() < 2 || last_offset() == Cell(0, 0)) return false;
    Cell before = direction(taken[taken.size() - 2].offset);
    return direction(last_offset()) == Cell(-before.first, -before.second);
}

// What an output says of one case, and what its path is worth.
struct Claim {
    Path path;                       // Empty until replayed, where only moves are printed.
    std::vector<Cell> moves;
    std::vector<std::string> fixed;  // Numbers that are the same for every right path.
    Row lengths;                     // Numbers that depend on the path's length.
    Number value = 0;
};

inline bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

struct Output : Text {
    bool skip() {
        while (is_space(next())) at++;
        return true;
    }

    bool padding() {
        while (next() == ' ') at++;
        return true;
    }

    // Any white space stands for any other.
    bool literal(const std::string& text) {
        for (char byte : text) {
            if (!is_space(byte) && (ended() || bytes[at++] != byte)) return false;
            if (is_space(byte) && skip() && !ended() && at > 0 && !is_space(bytes[at - 1])) return false;
        }
        return true;
    }

    // A path ends with its line, unless its separator holds a line break.
    bool separator(const std::string& text) {
        size_t start = at;
        if (!literal(text)) return false;
        return text.find('\n') != text.npos || std::count(&bytes[start], &bytes[at], '\n') == 0;
    }

    bool letter(Number& coordinate, char first) {
        if (!character(coordinate) || !between(coordinate, first, first + 25)) return false;
        coordinate += origin - first;
        return true;
    }

    bool fixed(Claim& claim, bool is_character) {
        std::string word;
        Number code = 0;
        bool read = is_character ? character(code) : digits(word);
        claim.fixed.push_back(is_character ? show(code) : word);
        return read;
    }

    bool length(Claim& claim) {
        claim.lengths.push_back(0);
        return number(claim.lengths.back());
    }

    template <class Reader>
    bool cells(Path& path, const std::string& between_cells, Reader read_cell) {
        size_t end = at;
        Cell cell;
        while ((path.empty() || separator(between_cells)) && read_cell(*this, cell)) {
            path.push_back(cell);
            end = at;
        }
        at = end;
        return !path.empty();
    }

    // No name begins another. A line that is not all moves belongs to what follows an empty path.
    bool moves(std::vector<Cell>& moves, const std::string& between_moves, const std::map<std::string, Cell>& names) {
        size_t begin = at, end = at;
        while (moves.empty() || separator(between_moves)) {
            auto name = names.begin();
            while (name != names.end() && !take(name->first)) ++name;
            if (name == names.end()) break;
            moves.push_back(name->second);
            end = at;
        }
        at = end;
        if (!ended() && !is_space(next())) {
            at = begin;
            moves.clear();
        }
        return true;
    }
};
