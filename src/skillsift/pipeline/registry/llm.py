"""The method that asks an LLM server."""

from dataclasses import fields

from skillsift.core.errors import require_extra
from skillsift.core.spans import Method
from skillsift.methods.llm.settings import LlmSettings
from skillsift.pipeline.registry.entry import MethodContext, MethodEntry


def _llm(context: MethodContext) -> Method:
    require_extra("llm", "openai")
    settings = LlmSettings(**context.options)
    from skillsift.pipeline.llm_setup import build_llm

    return build_llm(settings, context.model, context.threads, context.cache)


LLM_METHODS: dict[str, MethodEntry] = {
    "llm": MethodEntry(
        _llm, tuple(field.name for field in fields(LlmSettings)), takes_model=True, forks=False
    )
}
