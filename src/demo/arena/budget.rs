//! Lets the page stop a tunable module that a reader's change has sent into an endless loop.
//!
//! It works on the wasm, so it also covers the loops of the standard library and of every dependency.

use std::collections::{HashMap, HashSet};

use walrus::ir::{self, BinaryOp, Instr, InstrSeq, UnaryOp, VisitorMut};
use walrus::{ConstExpr, FunctionBuilder, FunctionId, GlobalId, LocalFunction, Module, ValType};

/// The import that is called now and then with 0, and with the number of pages before memory grows.
/// It throws to stop the module. The page sets it, as `check` of the bindings.
const IMPORT: (&str, &str) = ("tuning", "check");

/// The import is called once for this many turns of a loop or steps of a recursion.
const TURNS: i32 = 4096;

pub fn add(module: &mut Module) {
    let authored = Vec::from_iter(module.funcs.iter_local().map(|(id, _)| id));
    let signature = module.types.add(&[ValType::I32], &[]);
    let (check, _) = module.add_import_func(IMPORT.0, IMPORT.1, signature);
    let first = ConstExpr::Value(ir::Value::I32(TURNS));
    let left = module.globals.add_local(ValType::I32, true, false, first);

    let mut refill = FunctionBuilder::new(&mut module.types, &[], &[]);
    let mut body = refill.func_body();
    body.i32_const(TURNS)
        .global_set(left)
        .i32_const(0)
        .call(check);
    let refill = refill.finish(Vec::new(), &mut module.funcs);

    let pages = module.locals.add(ValType::I32);
    let mut announce = FunctionBuilder::new(&mut module.types, &[ValType::I32], &[ValType::I32]);
    announce
        .func_body()
        .local_get(pages)
        .call(check)
        .local_get(pages);
    let announce = announce.finish(vec![pages], &mut module.funcs);

    let calls = authored.iter().map(|id| {
        let mut found = Branches::new(announce);
        let function = module.funcs.get_mut(*id).kind.unwrap_local_mut();
        ir::dfs_pre_order_mut(&mut found, function, function.entry_block());
        (*id, found)
    });
    let calls = HashMap::<_, _>::from_iter(calls);
    for id in authored {
        let function = module.funcs.get_mut(id).kind.unwrap_local_mut();
        // Each cycle of calls has one through a pointer, or else a function that reaches itself.
        let is_recursive = calls[&id].is_indirect || {
            let (mut seen, mut waiting) = (HashSet::new(), vec![id]);
            while let Some(next) = waiting.pop() {
                let called = calls.get(&next).into_iter().flat_map(|it| &it.called);
                waiting.extend(called.filter(|it| seen.insert(**it)));
            }
            seen.contains(&id)
        };
        let entry = is_recursive.then(|| function.entry_block());
        for block in calls[&id].loops.iter().copied().chain(entry) {
            count_turn(function, block, left, refill);
        }
    }
}

fn count_turn(
    function: &mut LocalFunction,
    block: ir::InstrSeqId,
    left: GlobalId,
    refill: FunctionId,
) {
    let mut block = function.builder_mut().instr_seq(block);
    let rest = std::mem::take(block.instrs_mut());
    block
        .global_get(left)
        .i32_const(1)
        .binop(BinaryOp::I32Sub)
        .global_set(left);
    block.global_get(left).unop(UnaryOp::I32Eqz);
    block.if_else(None, |then| _ = then.call(refill), |_| {});
    block.instrs_mut().extend(rest);
}

/// Collects a function's loops and calls, and has it announce each growth of memory.
struct Branches {
    announce: FunctionId,
    loops: Vec<ir::InstrSeqId>,
    called: Vec<FunctionId>,
    is_indirect: bool,
}

impl Branches {
    fn new(announce: FunctionId) -> Self {
        Self {
            announce,
            loops: Vec::new(),
            called: Vec::new(),
            is_indirect: false,
        }
    }
}

impl VisitorMut for Branches {
    fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
        for index in (0..block.instrs.len()).rev() {
            match &block.instrs[index] {
                (Instr::Loop(inner), _) => self.loops.push(inner.seq),
                (Instr::Call(call), _) => self.called.push(call.func),
                (Instr::CallIndirect(_), _) => self.is_indirect = true,
                (Instr::MemoryGrow(_), place) => {
                    let call = ir::Call {
                        func: self.announce,
                    };
                    block.instrs.insert(index, (call.into(), *place));
                }
                _ => {}
            }
        }
    }
}
