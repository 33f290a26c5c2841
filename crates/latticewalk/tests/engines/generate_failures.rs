//! Expressions that lack a value on some cells or paths, and rules that may keep paths from those.

use crate::generate::Draft;
use crate::oracle::case::{Choice, Move, Reach, Set, Shape, State};
use crate::oracle::expression::{Expression, LARGEST_EXPONENT};

/// Numbers of a cell. Each lacks a value where `$v` is 0, and some on other cells too.
const OF_A_CELL: &[&str] = &[
    "12/$v",
    "12/$v",
    "7%$v",
    "2^($v-1)",
    "isqrt($v-1)",
    "list[$v-1]",
    "if($a%2==0,6/$v,1)",
    "if($v==0,0,6/$v)",
    "6/(3/($v+1)-3)",
];
const OF_A_STEP: &[&str] = &["6/(drow+$v)", "6/($v+turn)", "6/(steps-$k)", "6/(sum($v)-$k)"];

impl Draft<'_> {
    pub fn fill_with_zeros(&mut self) {
        let values = self.dice.pick(&[(0, 2), (0, 3), (0, 6), (-1, 4)]);
        self.fill(values);
    }

    pub fn missing_values(&mut self) {
        self.sometimes(30, |draft| draft.case.skip_start = true);
        self.add_failure();
        self.sometimes(30, Draft::add_failure);
        self.sometimes(65, Draft::add_guard);
    }

    /// A power of a large value is too long for the oracle and for the solver alike, so there the
    /// exponent is capped. Such a board must be filled before this is drawn.
    fn feasible(&self, failure: &str) -> String {
        match self.case.grid.iter().flatten().any(|&value| value > LARGEST_EXPONENT.into()) {
            true => failure.replace("^($v-1)", &format!("^min($v-1,{LARGEST_EXPONENT})")),
            false => failure.into(),
        }
    }

    /// One of the patterns, in which `$f` can fail.
    fn failing(&mut self, patterns: &[&str], sees_steps: bool) -> Expression {
        let mut failure = self.dice.pick(OF_A_CELL);
        if sees_steps && self.dice.percent(25) {
            let of_numbers: &[&str] =
                if self.case.has_numbers() { &["6/(value-prev)"] } else { &[] };
            failure = self.dice.pick(&[OF_A_STEP, of_numbers].concat());
        }
        let failure = self.feasible(failure);
        let pattern = self.dice.pick(patterns).replace("$f", &format!("({failure})"));
        // A sum that reads another measure adds what depends on the path before.
        let is_local = !failure.contains("steps") && !failure.contains("sum");
        self.expression(&[if is_local { &pattern } else { pattern.trim_end_matches(" @") }], &[])
    }

    fn failing_set(&mut self) -> Set {
        let patterns = ["$f$<$k", "$f>1 and $v!=0", "$v==0 or $f<$k", "$f>=0", "$f>9"];
        let set = Set::Condition(self.failing(&patterns, false));
        if self.dice.percent(25) { Set::Union(vec![set, self.ends()]) } else { set }
    }

    /// A state, a range, a jump or a bit that can fail, with rules that read what is then lost.
    pub fn missing_carried_values(&mut self) {
        self.sometimes(50, Draft::choice);
        match self.dice.index(10) {
            0..=3 => {
                let patterns = ["$f%3", "(hp+$f)%4", "6/hp%3+$v%2", "$f*0", "if(hp==1,$f%3,1)"];
                let failure = self.dice.pick(&[OF_A_CELL, &OF_A_STEP[..2]].concat());
                let failure = self.feasible(failure);
                let mut pattern = self.dice.pick(&patterns).replace("$f", &format!("({failure})"));
                if !self.case.choices.is_empty() && self.dice.percent(40) {
                    pattern = self
                        .dice
                        .pick(&["if(take,$f%3,hp)", "6/(take+$v)%3"])
                        .replace("$f", "(6/$v)");
                }
                let (start, next) = (self.dice.between(0, 2), self.expression(&[&pattern], &[]));
                self.case.states.push(State { name: "hp", start, next });
            }
            4 | 5 => {
                let (low, high) = self.dice.pick(&[("0", "min(1,2/$v)"), ("min(2,3/$v)", "1")]);
                let [low, high] = [low, high].map(|pattern| self.expression(&[pattern], &[]));
                self.case.choices.push(Choice { name: "side", low, high });
                self.sometimes(40, Draft::state);
            }
            6 | 7 => {
                let patterns = ["$f>3 and $A+$B>0", "$A>0 and $B>=0 and $f>=0", "$A+$B==2 or $f<0"];
                let condition = self.failing(&patterns, false);
                self.jump_where(condition);
            }
            8 => {
                self.list_items();
                let patterns = ["bit(5,$v-1)", "bit(-3,index(items,$a,$b))", "not bit($k,1-$v)"];
                let rule = self.expression(&patterns, &[]);
                self.case.allow.push(rule);
            }
            _ => {
                self.state();
                self.add_failure();
            }
        }
        self.sometimes(75, Draft::rule_on_carried);
        self.sometimes(25, Draft::rule_on_carried);
        self.sometimes(40, Draft::objective_on_carried);
        self.sometimes(30, |draft| draft.case.skip_start = true);
        self.sometimes(50, Draft::add_guard);
    }

    fn add_failure(&mut self) {
        let on_the_way = ["$f$<$k", "$f>=0", "$f>0 and $v>0", "$v==0 or $f<9", "sum($f)<=$k+20"];
        match self.dice.index(if self.case.optimises() { 22 } else { 12 }) {
            0 | 1 => {
                let rule = self.failing(&on_the_way, true);
                self.case.allow.push(rule);
            }
            2 | 3 => {
                let rule = self.failing(&on_the_way, true);
                self.case.always.push(rule);
            }
            4..=7 => {
                let patterns = [
                    "sum($f)$<$k*5",
                    "sum($f)%2==0",
                    "highest($f)$<$k+2",
                    "count($f>2)<=$k",
                    "$f>=0",
                    "sum($v)/steps>=1",
                    "steps%count($c)==0",
                    "count($v==0)>0 or sum($f)>3",
                    "sum($f)>3 and count($v==0)==0",
                ];
                let rule = self.failing(&patterns, true);
                self.case.require.push(rule);
            }
            8 => {
                let set = self.failing_set();
                self.case.block.push(set);
            }
            9 => self.case.within = Some(self.failing_set()),
            10 => {
                let (set, side) = (self.failing_set(), self.dice.percent(50));
                match self.case.ends.first_mut() {
                    Some(ends) => *(if side { &mut ends.0 } else { &mut ends.1 }) = set,
                    None => {
                        *(if side { &mut self.case.from } else { &mut self.case.to }) = Some(set)
                    }
                }
            }
            11 if self.case.has_numbers() => {
                if let Some(Move(Shape::Letters(_), reach)) = self.case.moves.first_mut() {
                    *reach = Reach::UpToQuotient;
                }
            }
            11 => {}
            _ => {
                let patterns = [
                    "sum($f) @",
                    "sum($f) @",
                    "sum($f)+steps @",
                    "highest($f)",
                    "lowest($f)",
                    "sum($v)/steps",
                    "sum($f)/count($c)",
                    "if(count($v==0)>0,$k,sum($f))",
                    "0*sum($f)+steps @",
                ];
                self.case.of = Some(self.failing(&patterns, true));
            }
        }
    }

    fn add_guard(&mut self) {
        let mut rule = |pattern: &str| self.expression(&[pattern], &[]);
        let (open, closed) = (rule("$v>0"), rule("$v==0"));
        let none = rule("count($v==0)==0 @min(count($v==0),1)");
        match self.dice.index(6) {
            0 | 1 => self.case.allow.push(open),
            2 => self.case.always.push(open),
            3 => self.case.require.push(none),
            4 => self.case.block.push(Set::Condition(closed)),
            _ => self.case.within = Some(Set::Condition(open)),
        }
    }
}
