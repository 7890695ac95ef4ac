"""Quicker operations for a loaded model. They change its results only by rounding."""

from functools import partial
from typing import Any

import torch
from transformers.activations import NewGELUActivation
from transformers.pytorch_utils import Conv1D

_MOST_PARAMETERS_TO_PACK = 500_000_000
"""Packed weights are a second copy."""


def speed_up(model: torch.nn.Module) -> None:
    """`model` is on its device already."""
    _fuse_gelu(model)
    if model.dtype != torch.float32:
        _align_vocabulary(model.get_output_embeddings())
    if model.device.type == "cpu":
        _multiply_with_onednn(model)
    else:
        # cuDNN's attention, which torch prefers on some GPUs, compiles a plan for each new shape of batch.
        torch.backends.cuda.enable_cudnn_sdp(False)


def _fuse_gelu(model: torch.nn.Module) -> None:
    """GPT-2 spells out in eight operations what torch has as one."""
    for layer in model.modules():
        if type(layer) is NewGELUActivation:
            layer.forward = partial(torch.nn.functional.gelu, approximate="tanh")


def _align_vocabulary(head: Any) -> None:
    """A GPU's quick 16-bit products need sizes that are multiples of 8, and GPT-2 has 50,257 tokens."""
    if type(head) is torch.nn.Linear and head.bias is None and (size := head.out_features) % 8:
        weight = torch.nn.functional.pad(head.weight.detach(), (0, 0, 0, -size % 8))
        head.forward = lambda hidden: torch.nn.functional.linear(hidden, weight)[..., :size]


def _multiply_with_onednn(model: torch.nn.Module) -> None:
    """On x86 torch gives float32 products to MKL, which runs at half oneDNN's speed on AMD processors."""
    if not (torch.backends.mkl.is_available() and torch.backends.mkldnn.enabled and _onednn_works()):
        return
    is_small = model.num_parameters() <= _MOST_PARAMETERS_TO_PACK
    for layer in model.modules():
        if type(layer) in (torch.nn.Linear, Conv1D) and layer.weight.dtype == torch.float32:
            weight = (layer.weight.T.contiguous() if type(layer) is Conv1D else layer.weight).detach()
            layer.forward = partial(_linear, _packed(weight) if is_small else weight, layer.bias)


def _onednn_works() -> bool:
    """The operations are private to torch, so any version may lack them or mean something else by them."""
    inputs, weight, bias = torch.arange(24.0).view(2, 3, 4), torch.arange(20.0).view(5, 4), torch.arange(5.0)
    try:
        return all(
            torch.equal(_linear(laid_out, each, inputs), torch.nn.functional.linear(inputs, weight, each))
            for laid_out in (weight, _packed(weight))
            for each in (bias, None)
        )
    except (AttributeError, RuntimeError, TypeError):
        return False


def _packed(weight: torch.Tensor) -> torch.Tensor:
    """In oneDNN's own layout, into which it would otherwise copy the weight for every product."""
    return torch.ops.mkldnn._reorder_linear_weight(weight, 512)


def _linear(weight: torch.Tensor, bias: torch.Tensor | None, inputs: torch.Tensor) -> torch.Tensor:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")
