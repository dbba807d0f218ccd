"""Hugging Face encoders as ONNX model folders. Needs torch, so it is imported on demand."""
